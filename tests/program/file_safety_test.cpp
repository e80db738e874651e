// No run destroys a file that it was not asked to replace.
#include "program/run_program.hpp"

namespace {

std::string sample_path(const std::string& name) { return std::filesystem::path(SULCO_SAMPLES_DIR) / name; }

}  // namespace

TEST_CASE("an output that is also an input or another output is refused, through links too") {
    const Scratch folder;
    const std::string grid = "ncols 2\nnrows 2\ncellsize 9\n0 0 0 0\n", orders = "time,speed\n0,1\n";
    const std::string map = folder.write("m.asc", grid), commands = folder.write("c.csv", orders);
    const std::string rover = folder.write("r.urdf", file_text(sample_path("cart_dae_wheels.urdf")));
    const std::string mesh = folder.write("tyre.dae", file_text(sample_path("tyre.dae")));
    std::filesystem::create_symlink(map, folder / "soft.asc");
    std::filesystem::create_hard_link(commands, folder / "hard.csv");

    for (const std::string& flags :
         {"drive --terrain " + map + " --ground " + map,
          "drive --terrain " + map + " --ground " + folder / "soft.asc",
          "drive --terrain " + map + " --csv " + folder.write("m.prj", "LOCAL_CS[\"site\"]"),
          "drive --commands " + commands + " --csv " + folder / "hard.csv",
          "drive --rover " + rover + " --save " + rover, "drive --rover " + rover + " --obj " + mesh,
          "drive --png " + folder / "new" + " --csv " + folder / "./new",
          "drive --load " + commands + " --csv " + commands, "size --terrain " + map + " --png " + map})
        check_refused(flags, "both use the file");
    const std::string included = folder.write("wheel.xacro", "<robot/>");
    check_refused("drive --rover " + rover + " --csv " + included, "describes a robot");
    CHECK(file_text(included) == "<robot/>");
    CHECK(file_text(map) == grid);
    CHECK(file_text(commands) == orders);
    CHECK(file_text(mesh) == file_text(sample_path("tyre.dae")));
    CHECK_FALSE(std::filesystem::exists(folder / "new"));

    const std::string saved = folder / "run.sulco";
    sulco_json("drive --seconds 0.1 --save " + saved);
    const std::string before = file_text(saved);
    sulco_json("drive --seconds 0.1 --load " + saved + " --save " + saved);
    CHECK(file_text(saved) != before);
    sulco_json("drive --seconds 0.1 --csv /dev/null --save /dev/null");
}

TEST_CASE("an output is refused if the rover includes it, or a glTF mesh keeps its vertices in it") {
    const Scratch folder;
    const auto replaced = [](std::string text, const std::string& old, const std::string& with) {
        return text.replace(text.find(old), old.size(), with);
    };
    const std::string vertices = file_text(sample_path("tyre.bin")),
                      colours = "<robot><material name='red'/></robot>";
    const std::string buffer = folder.write("all vertices.bin", vertices);
    const std::string included = folder.write("colours.xml", colours);
    static_cast<void>(folder.write(
        "body.gltf", replaced(file_text(sample_path("tyre.gltf")), "tyre.bin", "all%20vertices.bin")));
    std::string urdf = replaced(file_text(sample_path("cart.urdf")), "</link>",
                                "<visual><geometry><mesh filename='body.gltf'/></geometry></visual></link>");
    urdf = replaced(urdf, "</robot>", "<xacro:include filename='colours.xml'/></robot>");
    urdf = replaced(urdf, "<robot ", "<robot xmlns:xacro='http://www.ros.org/wiki/xacro' ");
    const std::string drive = "drive --seconds 0 --rover " + folder.write("r.urdf", urdf);

    check_refused(drive + " --save '" + buffer + "'", "both use the file");
    check_refused(drive + " --csv " + included, "both use the file");
    CHECK(file_text(buffer) == vertices);
    CHECK(file_text(included) == colours);
    sulco_json(drive + " --save " + folder / "body.bin");
}

TEST_CASE("telemetry on standard output is appended to a log, which is not replaced under its own name") {
    const Scratch folder;
    const std::string log = folder.write("log.txt", "earlier\n");
    const auto run_with_csv = [&](const std::string& csv) {
        return std::system(
            ("'" SULCO_PROGRAM "' drive --seconds 0.1 --csv " + csv + " >> " + log + " 2>&1").c_str());
    };
    CHECK(run_with_csv("/dev/stdout") == 0);
    CHECK(run_with_csv(log) != 0);
    CHECK(file_text(log).starts_with("earlier\ntime_s,"));
    CHECK(contains(file_text(log), "sim seconds"));
}

TEST_CASE("the flags that complete a file are named when it needs them, and work") {
    const std::string coloured = "drive --seconds 0 --soil rock --terrain-size 400,400 --terrain " +
                                 sample_path("ramp_terrain_rgb.png");
    check_refused(coloured, "--terrain-packing");
    CHECK(std::abs(sulco_json(coloured + " --terrain-packing terrain-rgb")["position_m"][2].get<double>() -
                   140.25) < 0.1);

    const Scratch folder;
    const std::string unity =
        "drive --seconds 0 --soil rock --start 0,25 --terrain-size 100,100 --terrain-height 4 --terrain " +
        folder.write("m.raw", std::string("\0\0\0\0\xff\xff\xff\xff", 8));
    CHECK(std::abs(sulco_json(unity + " --terrain-south-first")["position_m"][2].get<double>() - 3.25) <
          0.05);
    CHECK(sulco_json("drive --seconds 0 --mass 7 --rover " + sample_path("cart.urdf"))["mass_kg"]
              .get<double>() == doctest::Approx(7));
}

TEST_CASE("plate runs in a laboratory's units are fitted") {
    // 2 kPa for each millimetre.
    const std::string soil =
        sulco_json("fit " + sample_path("plate_lab_units.csv") + " --soil dry_sand,kc=0")["soil"];
    const auto field = [&](const std::string& name) {
        return std::stod(soil.substr(soil.find(name + '=') + name.size() + 1));
    };
    CHECK(field("n") == doctest::Approx(1).epsilon(0.005));
    CHECK(field("kphi") == doctest::Approx(2e6).epsilon(0.01));
}
