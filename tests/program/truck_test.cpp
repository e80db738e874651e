#include "approx.hpp"
#include "program/run_program.hpp"

TEST_CASE("drive works a truck's pedals, or has its driver hold a speed and a curvature") {
    const std::string pickup = "drive --rover pickup --soil asphalt ";
    const json launched = sulco_json(pickup + "--throttle 1 --seconds 5");
    CHECK(launched["gear"] == 2);
    CHECK(launched["mass_kg"] == within(1e-9, 2200));
    CHECK(sulco_json(pickup + "--throttle 0.5 --gear -1 --seconds 2")["speed_m_s"] < -1);

    const json braked = sulco_json(pickup + "--initial-speed 15 --brake 1 --seconds 6");
    CHECK(braked["outcome"] == "stopped");
    CHECK(braked["position_m"][0] == within(0.125, 15 * 15 / (2 * 0.8 * 9.81)));

    const json held = sulco_json(pickup + "--initial-speed 8 --curvature 0.02 --seconds 10");
    CHECK(held["speed_m_s"] == within(0.01, 8));
    CHECK(held["heading_deg"] == within(0.03, 8 * 0.02 * 10 * 57.296));

    const json steered = sulco_json("drive --rover hmmwv --soil dirt_road --speed 2 --steer -1 --seconds 3");
    CHECK(steered["wheels"][1]["steering_deg"] == within(1e-3, -30.23));
}

TEST_CASE("low range, locks and inflation reach the truck, also after a snapshot") {
    const Scratch folder;
    const std::string dune = "drive --rover pickup --slope 15 --speed 1 --low-range --lock-differentials ";
    const json stuck = sulco_json(dune + "--seconds 2 --save " + folder / "stuck.sulco");
    CHECK(stuck["outcome"] == "stuck");
    CHECK(stuck["wheels"][0]["spin_rad_s"] == within(1e-4, stuck["wheels"][3]["spin_rad_s"]));
    CHECK(sulco_json(dune + "--seconds 1 --load " + folder / "stuck.sulco")["state_hash"] ==
          sulco_json(dune + "--seconds 3")["state_hash"]);

    const json freed = sulco_json(dune + "--inflation 50 --load " + folder / "stuck.sulco");
    CHECK(freed["outcome"] == "moving");
    CHECK(freed["wheels"][0]["deflection_m"] > stuck["wheels"][0]["deflection_m"]);
    CHECK(freed["engine_rpm"] > 1 / 0.4 * 3.5 * 3.9 * 2.7 * 9.549);
}

TEST_CASE("a truck's flags are refused where they mean nothing") {
    check_refused("drive --throttle 1", "--throttle needs a rover with a powertrain");
    check_refused("slope --low-range", "--low-range");
    check_refused("drive --inflation 100", "--inflation needs a rover with tyres");
    check_refused("drive --rover pickup --throttle 2", "--throttle");
    check_refused("drive --rover pickup --throttle 1 --speed 3", "--speed");
    check_refused("drive --rover pickup --steer 1 --curvature 0.1", "--curvature");
    check_refused("drive --rover hmmwv --gear 4", "--gear");
    check_refused("drive --rover pickup --inflation 0.5", "--inflation");
    check_refused("drive --rover pickup --turn-rate 10", "turn on the spot");
}
