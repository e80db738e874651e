extends "rover_case.gd"

const JOLT := SulcoWorld.Backend.JOLT


func test_four_wheels() -> void:
	await appears_and_drives({backend = JOLT, rover_model = "viper"}, 4, 22)


func test_six_wheels() -> void:
	await appears_and_drives({backend = JOLT, rover_model = "curiosity"}, 6, 16)


func test_eight_wheels() -> void:
	await appears_and_drives({backend = JOLT, rover_model = "eight_wheeler"}, 8, 24)


func test_a_removed_rover_takes_its_nodes() -> void:
	await removes_nodes(JOLT)


func test_freeing_the_world_in_mid_run() -> void:
	await frees_cleanly(JOLT)


func test_a_truck() -> void:
	await drives_a_truck(SulcoWorld.Backend.JOLT)
