#include <png.h>

#include <numeric>
#include <vector>

#include "approx.hpp"
#include "program/run_program.hpp"
#include "sulco/core/pose.hpp"
#include "sulco/io/table.hpp"

namespace {

/// The share of a picture's pixels for which `matches(red, green, blue)`.
double share_of_pixels(const std::string& path, const auto& matches) {
    png_image image{};
    image.version = PNG_IMAGE_VERSION;
    REQUIRE(png_image_begin_read_from_file(&image, path.c_str()) != 0);
    image.format = PNG_FORMAT_RGB;
    std::vector<png_byte> samples(PNG_IMAGE_SIZE(image));
    REQUIRE(png_image_finish_read(&image, nullptr, samples.data(), 0, nullptr) != 0);
    double count = 0;
    for (std::size_t i = 0; i < samples.size(); i += 3)
        count += matches(samples[i], samples[i + 1], samples[i + 2]);
    return count / (image.width * image.height);
}

std::vector<std::string> lines_of_file(const std::string& path) {
    std::vector<std::string> lines;
    std::ifstream file(path);
    for (std::string line; std::getline(file, line);) lines.push_back(line);
    return lines;
}

}  // namespace

TEST_CASE("the picture shows ruts where there are some") {
    const Scratch folder;
    sulco_json("drive --curvature 0.3 --png " + folder / "sand.png");
    sulco_json("drive --curvature 0.3 --soil rock --png " + folder / "rock.png");
    const auto is_rut_blue = [](int red, int green, int blue) { return blue > red + 40 && green > red + 25; };
    CHECK(share_of_pixels(folder / "sand.png", is_rut_blue) >
          share_of_pixels(folder / "rock.png", is_rut_blue) + 0.01);
}

TEST_CASE("telemetry has a row for each interval, and ends where the report does") {
    const Scratch folder;
    const json report = sulco_json("drive --seconds 2 --csv-interval 0.5 --csv " + folder / "log.csv");
    const std::vector<std::string> lines = lines_of_file(folder / "log.csv");
    REQUIRE(lines.size() == 6);
    CHECK(lines[0].starts_with("time_s,x_m,"));
    CHECK(contains(lines[0], report["wheels"][3]["name"].get<std::string>() + "_slip"));
    REQUIRE(lines[5].starts_with("2,"));
    CHECK(std::stod(lines[5].substr(2)) == report["position_m"][0].get<double>());
}

TEST_CASE("exported ground holds the ruts, and can be driven on") {
    const Scratch folder;
    for (const std::string& path : {folder / "ground.asc", folder / "ground.png"}) {
        const json first = sulco_json("drive --seconds 8 --ground " + path);
        const json again = sulco_json("drive --seconds 0 --soil rock --terrain " + path);
        // On rock, amid the exported ruts, the axles stand as high as they did in the sand.
        CHECK(std::abs(again["position_m"][2].get<double>() - first["position_m"][2].get<double>()) < 0.01);
        CHECK(again["position_m"][2].get<double>() < 0.24);
    }
}

TEST_CASE("a frame holds the ground and every wheel") {
    const Scratch folder;
    const json report = sulco_json("drive --rover curiosity --seconds 0.5 --obj " + folder / "frame.obj");
    const std::string frame = file_text(folder / "frame.obj");
    CHECK(contains(frame, "o ground\n"));
    REQUIRE(report["wheels"].size() == 6);
    for (const json& wheel : report["wheels"])
        CHECK(contains(frame, "o " + wheel["name"].get<std::string>()));
}

TEST_CASE("a bad file is refused, and nothing is written") {
    const Scratch inputs;
    const Scratch outputs;
    const std::string drive = "drive --csv " + outputs / "log.csv" + " --png " + outputs / "ruts.png" + " ";
    sulco_json("drive --seconds 0 --ground " + inputs / "whole.png");
    const std::string image = file_text(inputs / "whole.png");
    const std::string header = "ncols 3\nnrows 3\nxllcorner 0\nyllcorner 0\ncellsize 1\n";

    check_refused(drive + "--terrain " + inputs / "missing.png", "missing.png");
    check_refused(drive + "--terrain " + inputs.write("short.png", image.substr(0, image.size() / 2)),
                  "short.png");
    check_refused(drive + "--terrain " + inputs.write("short.asc", header + "1 2 3\n4\n"), "short.asc");
    const std::string huge = "ncols 1000000\nnrows 1000000\nxllcorner 0\nyllcorner 0\ncellsize 1\n1 2 3\n";
    check_refused(drive + "--terrain " + inputs.write("huge.asc", huge), "past the limit");
    for (const char* cell : {"1e-6", "0.0005", "0.5"}) check_refused(drive + "--cell " + cell, "--cell");
    check_refused(drive + "--terrain " + inputs.write("grid.csv", "1,2\n3,4\n"), "(--terrain-size W,L)");
    check_refused(drive + "--terrain " + inputs.write("oblong.raw", "aabbccddeeff"), "--terrain-columns");
    check_refused(drive + "--terrain " + inputs / "whole.png" + " --slope 3", "--slope");
    check_refused(drive + "--terrain-height 3", "--terrain");
    check_refused(drive + "--rover buggy", "buggy");
    check_refused(drive + "--rover " + inputs.write("broken.urdf", "<robot>\n<link name='a'\n"),
                  "broken.urdf:");
    check_refused(drive + "--load " + inputs / "missing.sulco", "missing.sulco");
    check_refused(drive + "--save " + outputs / "no/such/folder", "--save");
    check_refused(drive + "--ground " + outputs / "ground.jpg", "--ground");
    check_refused(drive + "--seconds 1e6", "--csv-interval");
    CHECK(outputs.empty());
}

TEST_CASE("telemetry has side forces, joint angles and the chassis's acceleration") {
    const Scratch folder;
    sulco_json("drive --soil lete_sand --smooth-wheels --initial-speed 2 --curvature 0.2 --seconds 6 --csv " +
               folder / "log.csv");
    const sulco::Table log = *sulco::read_table(folder / "log.csv");
    const auto late_mean = [&](const std::string& column) {
        const auto values = log.numbers(column);
        REQUIRE(values);
        return std::accumulate(values->end() - 120, values->end(), 0.0) / 120;
    };
    const std::vector<double> headings = *log.numbers("heading_deg");
    const double turn_rate = sulco::degrees(headings.back() - headings.end()[-121]) / 2;
    const double inward = late_mean("speed_m_s") * turn_rate;  // [m/s²]
    CHECK(inward > 0.5);
    CHECK(late_mean("acceleration_y_m_s2") == within(0.03, inward));
    double side = 0;
    for (const std::string corner : {"front_left", "front_right", "rear_left", "rear_right"}) {
        const double steering = sulco::degrees(late_mean(corner + "_wheel_steering_deg"));
        side += late_mean(corner + "_wheel_side_n") * std::cos(steering) +
                late_mean(corner + "_wheel_pull_n") * std::sin(steering);
    }
    CHECK(side == within(0.05, 434.9 * inward));
    CHECK(late_mean("front_left_steering_angle_deg") == within(0.01, 8.32));  // atan(0.6418 / (5 - 0.6098))
}
