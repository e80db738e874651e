// A pickup drives a curve through sand.
//     cc -std=c99 drive.c -I $SULCO/include -L $SULCO/lib -lsulco_c -Wl,-rpath,$SULCO/lib -o drive
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include <sulco/sulco.h>

static void check(sulco_status status) {
    if (status == SULCO_OK) return;
    fprintf(stderr, "%s\n", sulco_error());
    exit(1);
}

int main(void) {
    const sulco_terrain_def ground = {sizeof ground, .cell = 0.04};
    sulco_world world;
    sulco_model pickup;
    sulco_vehicle truck;
    check(sulco_world_create(&ground, NULL, &world));
    check(sulco_model_named("pickup", &pickup));
    check(sulco_world_add(world, pickup, NULL, &truck));

    const sulco_car_command pedals = {sizeof pedals, .throttle = 0.6, .steer = 0.3, .locks = SULCO_LOCKS_CENTRE};
    check(sulco_vehicle_inflate(truck, 80e3, -1));
    check(sulco_vehicle_drive(truck, &pedals));
    for (int step = 0; step < 300; ++step) check(sulco_world_step(world, 1.0 / 60, NULL));

    sulco_telemetry now = {.size = sizeof now};
    uint64_t hash;
    check(sulco_vehicle_telemetry(truck, &now));
    check(sulco_state_hash(world, &hash));
    printf("%.1f m in 5 s, state %016" PRIx64 "\n", now.distance, hash);

    check(sulco_destroy(world));  // and with it the truck
    check(sulco_destroy(pickup));
    return 0;
}
