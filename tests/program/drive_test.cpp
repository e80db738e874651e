#include <cmath>
#include <numbers>

#include "approx.hpp"
#include "program/run_program.hpp"

namespace {

double sum_over_wheels(const json& report, const char* key) {
    double sum = 0;
    for (const json& wheel : report["wheels"]) sum += wheel[key].get<double>();
    return sum;
}

/// JSON has no NaN or infinity: they are written as null.
void check_sound(const json& report) {
    CHECK_FALSE(contains(report.dump(), "null"));
    CHECK_FALSE(contains(report["flags"].dump(), "not_finite"));
    CHECK(report["joint_error_m"].get<double>() < 1e-4);
}

const bool has_no_data = !std::filesystem::exists(SULCO_DATA_DIR);

}  // namespace

TEST_CASE("with no flag the Viper drives for ten seconds, and every key is reported") {
    const json report = sulco_json("drive");
    for (const char* key : {"sim_seconds", "wall_seconds", "us_per_step", "real_time_factor", "mass_kg",
                            "heading_deg", "speed_m_s", "joint_error_m", "volume_error", "terrain_bytes"}) {
        CAPTURE(key);
        CHECK(report.at(key).is_number());
    }
    CHECK(report["steps"] == 600);
    CHECK(report["outcome"] == "moving");
    CHECK(report["distance_m"].get<double>() == within(0.01, report["position_m"][0]));
    CHECK(report["energy_j"].get<double>() == within(0.1, 10 * sum_over_wheels(report, "power_w")));
    CHECK(report["flags"] == json::array());
    CHECK(report["mass_kg"].get<double>() == within(0.001, 434.9));
    CHECK(report["position_m"][0].get<double>() == within(0.05, 10 * report["speed_m_s"].get<double>()));
    REQUIRE(report["wheels"].size() == 4);
    CHECK(sum_over_wheels(report, "load_n") == within(0.01, 434.9 * 9.81));
    CHECK(report["speed_m_s"].get<double>() == within(0.02, 0.5 * (1 - sum_over_wheels(report, "slip") / 4)));
    CHECK(sum_over_wheels(report, "sinkage_m") > 0);
    CHECK(sum_over_wheels(report, "torque_nm") > 0);
}

TEST_CASE("the reference scene runs at about Chrono's speed") {
    const json report = sulco_json(
        "drive --rover viper --smooth-wheels --wheel-speed 3.14159 --cell 0.02 --seconds 4 "
        "--soil n=1.1,kc=0,kphi=2e6,cohesion=0,friction=30,shear_modulus=0.01");
    CHECK(report["speed_m_s"].get<double>() > 0.58);
    CHECK(report["speed_m_s"].get<double>() < 0.70);
}

TEST_CASE("start, heading, slope and gravity are as the flags say") {
    const json north = sulco_json("drive --soil rock --start -3,5 --heading 90 --seconds 4 --gravity moon");
    CHECK(north["position_m"][0].get<double>() == within(0.01, -3));
    CHECK(north["position_m"][1].get<double>() == within(0.03, 5 + 4 * 0.5));
    CHECK(north["heading_deg"].get<double>() == within(0.01, 90));
    CHECK(sum_over_wheels(north, "load_n") == within(0.01, 434.9 * 1.62));

    const json parked = sulco_json("drive --soil rock --slope 10 --start 20,0 --wheel-speed 0 --seconds 1");
    const double slope = 10 * std::numbers::pi / 180;
    CHECK(parked["position_m"][2].get<double>() ==
          within(0.01, 20 * std::tan(slope) + 0.25 / std::cos(slope)));
    CHECK(std::abs(parked["speed_m_s"].get<double>()) < 1e-3);
}

TEST_CASE("a file of commands is followed, however it was saved") {
    const Scratch folder;
    const std::string flags = "drive --soil rock --seconds 8 --commands ";
    const json plain =
        sulco_json(flags + folder.write("a.csv", "time,speed,curvature\n0,0.5,0\n2,0.5,0.25\n6,0,0\n"));
    CHECK(plain["heading_deg"].get<double>() == within(0.1, 4 * 0.5 * 0.25 * 180 / std::numbers::pi));
    CHECK(std::abs(plain["speed_m_s"].get<double>()) < 0.01);

    const std::string from_spreadsheet =
        "\xef\xbb\xbfTime (s);Curvature (1/m);Speed (m/s)\r\n0;0;0,5\r\n2;0,25;0,5\r\n6;0;0\r\n;;\r\n";
    CHECK(sulco_json(flags + folder.write("b.csv", from_spreadsheet))["state_hash"] == plain["state_hash"]);
    const std::string in_other_units = "Time (ms),Speed (cm/s),curvature\n0,50,0\n2000,50,0.25\n6000,0,0\n";
    CHECK(sulco_json(flags + folder.write("c.csv", in_other_units))["state_hash"] == plain["state_hash"]);

    check_refused(flags + folder.write("spin.csv", "time,speed (rad/s)\n0,1\n"), "speed (rad/s)");
    check_refused(flags + folder.write("back.csv", "time,speed\n2,1\n1,1\n"), "back.csv:3");
    check_refused(flags + folder.write("word.csv", "time,speed\n0,1\n1,fast\n"), "word.csv:3");
    check_refused(flags + folder.write("typo.csv", "time,speed,curvture\n0,1,1\n"), "curvature");
    check_refused(flags + folder / "a.csv" + " --speed 1", "--speed");
    check_refused("drive --speed 1 --wheel-speed 1", "--wheel-speed");
}

TEST_CASE("a fleet gives the same bits with any number of threads") {
    const json alone = sulco_json("drive --seconds 1");
    const json fleet = sulco_json("drive --seconds 1 --count 5");
    CHECK(fleet["terrain_bytes"] > alone["terrain_bytes"]);
    CHECK(fleet["position_m"] == alone["position_m"]);
    CHECK(sulco_json("drive --seconds 1 --count 5 --threads 3")["state_hash"] == fleet["state_hash"]);
}

TEST_CASE("ten seconds are five, a save, a load and five more") {
    const Scratch folder;
    const std::string saved = folder / "half.sulco";
    const json whole = sulco_json("drive --curvature 0.2 --seconds 10");
    const json half = sulco_json("drive --curvature 0.2 --seconds 5 --save " + saved);
    CHECK(half["state_hash"] != whole["state_hash"]);
    CHECK(sulco_json("drive --curvature 0.2 --seconds 5 --load " + saved)["state_hash"] ==
          whole["state_hash"]);
    CHECK(sulco_json("drive --seconds 5 --load " + saved)["state_hash"] == whole["state_hash"]);

    std::string bytes = file_text(saved);
    check_refused("drive --load " + folder.write("short.sulco", bytes.substr(0, bytes.size() / 2)),
                  "short.sulco");
    bytes[bytes.size() / 2] ^= 1;
    check_refused("drive --load " + folder.write("changed.sulco", bytes), "changed.sulco");
    check_refused("drive --rover curiosity --load " + saved, "half.sulco");
    check_refused("drive --slope 5 --load " + saved, "half.sulco");
}

TEST_CASE("a snapshot of format version 1 still loads, and its rover drives on") {
    const std::string kept = std::filesystem::path(__FILE__).parent_path() / "../stored/world_1.sulco";
    const std::string flags = "drive --cell 0.1 --load '" + kept + "'";
    const json loaded = sulco_json(flags + " --seconds 0");
    CHECK(loaded["position_m"][0].get<double>() == within(0.02, 3.5));
    CHECK(sum_over_wheels(loaded, "spin_rad_s") == within(0.01, 4 * 2));

    const json later = sulco_json(flags + " --seconds 2");
    CHECK(later["position_m"][0].get<double>() == within(0.03, 4.5));
    CHECK(later["position_m"][1].get<double>() == within(0.01, -2));

    // A snow preset had no floor then, unless the flag gave one.
    const auto hash_on = [&](const std::string& soil) {
        return sulco_json(flags + " --seconds 0 --soil " + soil)["state_hash"];
    };
    const std::string snow =
        "n=1.6,kc=4370,kphi=196720,cohesion=1030,friction=19.7,shear_modulus=0.04,density=300";
    CHECK(hash_on("snow_us") == hash_on(snow));
    CHECK(hash_on("snow_us,thickness=0.1") != hash_on(snow));
}

TEST_CASE("the Viper drives on every soil but mud as it is") {
    const json list = sulco_json("soils");
    for (const json& soil : list["soils"]) {
        const std::string name = soil["name"];
        CAPTURE(name);
        check_sound(sulco_json("drive --speed 0.5 --curvature 0.3 --seconds 5 --soil " + name));
        // Mud resists its wheels more than they can thrust.
        CHECK((sulco_json("drive --seconds 5 --soil " + name)["speed_m_s"] > 0.25) == (name != "mud"));
    }
}

TEST_CASE("a rover that leaves its map says so, and stays sound") {
    const Scratch folder;
    const std::string flags =
        "drive --seconds 6 --terrain-size 4,4 --terrain " + folder.write("map.csv", "1,1\n1,1\n");
    const json report = sulco_json(flags);
    check_sound(report);
    CHECK(report["flags"] == json::array({"off_map"}));
    CHECK(contains(run_sulco(flags).output, "left the map"));
}

TEST_CASE("ruts keep to the memory that they are given") {
    const json report = sulco_json("drive --speed 2 --seconds 60 --memory 4");
    CHECK(report["flags"] == json::array({"memory_full"}));
    CHECK(report["terrain_bytes"] <= 4'000'000);
}

TEST_CASE("the Viper drives for a minute on each published map" * doctest::skip(has_no_data)) {
    struct Map {
        std::string flags;
        double height;  ///< At the start, as its source gives it [m].
    };
    for (const Map& map :
         {Map{"moon_shoemaker_5m.png --terrain-size 1275,1275 --terrain-height 127 --start -52.5,92.5",
              80.10},
          Map{"raylib_heightmap.png --terrain-size 127,127 --terrain-height 4 --start -5.5,6.5", 4.00},
          Map{"west_bijou_gully.asc --start -6,102", 1724.70}}) {
        CAPTURE(map.flags);
        const std::string flags = "drive --terrain '" SULCO_DATA_DIR "'/terrain/" + map.flags;
        const double axle_height = sulco_json(flags + " --seconds 0")["position_m"][2];
        CHECK(std::abs(axle_height - map.height - 0.23) < 0.05);
        const json report = sulco_json(flags + " --speed 0.5 --curvature 0.3 --seconds 60");
        check_sound(report);
        CHECK(report["speed_m_s"].get<double>() > 0.4);
    }
}

TEST_CASE("published URDF rovers drive, and say what was found in them" * doctest::skip(has_no_data)) {
    const std::string flags = "drive --seconds 3 --speed 0.1 --rover '" SULCO_DATA_DIR "'/rovers/";
    const json husky = sulco_json(flags + "husky/husky.urdf");
    CHECK(husky["mass_kg"].get<double>() == within(0.001, 44.003));
    CHECK(husky["wheels"].size() == 4);
    CHECK(husky["speed_m_s"].get<double>() > 0.07);
    CHECK(sulco_json(flags + "husky/husky.urdf --wheels rear_left_wheel,rear_right_wheel")["wheels"].size() ==
          2);
    check_refused(flags + "husky/husky.urdf --wheels spare", "spare");

    const std::string sawppy = flags + "sawppy/curio_description/urdf/curio.urdf";
    const json coupled = sulco_json(sawppy);
    CHECK(coupled["wheels"].size() == 6);
    CHECK(contains(coupled["notes"].dump(), "differential"));
    CHECK(sulco_json(sawppy + " --free-rockers")["position_m"] != coupled["position_m"]);
}

TEST_CASE("a rover that starts rolling coasts as Newton says, uphill and against a drawbar") {
    const std::string flags = "drive --soil rock --smooth-wheels --initial-speed 3 --coast --seconds 1 ";
    const json level = sulco_json(flags);
    CHECK(level["position_m"][0].get<double>() == within(0.03, 3));
    CHECK(sum_over_wheels(level, "power_w") == 0);
    // The wheels' spin adds a few percent to the mass that is slowed.
    const auto lost = [&](const std::string& more) {
        return level["speed_m_s"].get<double>() - sulco_json(flags + more)["speed_m_s"].get<double>();
    };
    CHECK(lost("--drawbar 435") == within(0.1, 0.5));
    CHECK(lost("--slope 5") == within(0.1, 0.5 * 9.81 * std::sin(5 * std::numbers::pi / 180)));
    check_refused("drive --coast --speed 1", "--coast");
}

TEST_CASE("in steady motion the wheels pull what the drawbar holds back") {
    CHECK(sum_over_wheels(sulco_json("drive --drawbar 400 --seconds 6"), "pull_n") == within(0.05, 400));
}

TEST_CASE("grousers are put on and taken off by flags") {
    const auto end = [](const std::string& flags) {
        return sulco_json("drive --slope 8 --seconds 2 " + flags)["position_m"];
    };
    CHECK(end("--grousers 0") == end("--smooth-wheels"));
    CHECK(end("--grouser-height 0") == end("--smooth-wheels"));
    CHECK(end("--grousers 24 --grouser-height 0.02")[0] > end("--smooth-wheels")[0]);
    check_refused("drive --grousers 12 --smooth-wheels", "--grousers");
}

TEST_CASE("a wheel has no top speed but the one that its file gives, which is then named") {
    CHECK(sulco_json("drive --speed 40 --soil rock --seconds 20")["speed_m_s"].get<double>() ==
          within(0.02, 40));
    const Scratch folder;
    const auto cart = [&](const std::string& limit) {
        std::string text =
            R"(<robot name="cart"><link name="hull"><inertial><mass value="4"/></inertial></link>)";
        for (const std::string place : {"0.15 0.12", "0.15 -0.12", "-0.15 0.12", "-0.15 -0.12"}) {
            text.append("<link name='")
                .append(place)
                .append(R"('><inertial><mass value="0.25"/></inertial><collision>
                <origin rpy="1.5707963 0 0"/><geometry><cylinder radius="0.05" length="0.04"/></geometry></collision></link>
                <joint type="continuous" name='axle )")
                .append(place)
                .append("'><parent link='hull'/><child link='");
            text.append(place)
                .append("'/><origin xyz='")
                .append(place)
                .append(" 0'/><axis xyz='0 1 0'/>")
                .append(limit)
                .append("</joint>");
        }
        return sulco_json("drive --soil rock --speed 8 --seconds 5 --rover " +
                          folder.write("cart.urdf", text + "</robot>"));
    };
    const json free = cart("");
    CHECK(free["speed_m_s"].get<double>() == within(0.02, 8));
    CHECK_FALSE(contains(free["notes"].dump(), "limit of"));
    const json capped = cart("<limit velocity='60' effort='5'/>");
    CHECK(capped["speed_m_s"].get<double>() == within(0.02, 3));
    CHECK(contains(capped["notes"].dump(), "60 rad/s or 3 m/s"));
    CHECK(contains(cart("<limit velocity='200' effort='0.02'/>")["notes"].dump(), "torque limit"));
}

TEST_CASE("a loaded run goes on over the saved soil, unless another is named") {
    const Scratch folder;
    const std::string flags = "drive --soil lunar_regolith,cohesion=300 --classical --seconds ";
    const std::string load = "drive --seconds 1 --load " + folder / "half.sulco";
    sulco_json(flags + "1 --save " + folder / "half.sulco");
    CHECK(sulco_json(load)["state_hash"] == sulco_json(flags + "2")["state_hash"]);
    const json changed = sulco_json(load + " --soil lete_sand");
    CHECK(contains(changed["notes"].dump(), "replaces the saved soil"));
    CHECK(changed["wheels"][0]["sinkage_m"] < sulco_json(load)["wheels"][0]["sinkage_m"]);
}

TEST_CASE("a rover that tumbles down a slope is reported as overturned") {
    CHECK(sulco_json("drive --slope 45 --gravity mars --speed 0.2 --seconds 8")["outcome"] == "overturned");
}

TEST_CASE("the M113 drives on cells that suit it, and each track is one entry of wheels") {
    const json report =
        sulco_json("drive --rover m113 --soil lete_sand --speed 3 --curvature 0.05 --seconds 6");
    check_sound(report);
    CHECK(report["cell_m"] == 0.061);  // A fifth of its road wheels' radius.
    CHECK(report["speed_m_s"].get<double>() == within(0.05, 3));
    REQUIRE(report["wheels"].size() == 2);
    CHECK(report["wheels"][0]["name"] == "left_track");
    CHECK(sum_over_wheels(report, "load_n") == within(0.02, 11'325 * 9.81));
}
