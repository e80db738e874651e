extends "rover_case.gd"

const CHRONO := SulcoWorld.Backend.CHRONO


func test_four_wheels() -> void:
	await appears_and_drives({backend = CHRONO, rover_model = "viper"}, 4, 22)


func test_eight_wheels() -> void:
	await appears_and_drives({backend = CHRONO, rover_model = "eight_wheeler"}, 8, 24)


func test_a_removed_rover_takes_its_nodes() -> void:
	await removes_nodes(CHRONO)


func test_freeing_the_world_in_mid_run() -> void:
	await frees_cleanly(CHRONO)


func test_a_truck() -> void:
	await drives_a_truck(SulcoWorld.Backend.CHRONO)
