#include <filesystem>

#include "approx.hpp"
#include "program/run_program.hpp"

namespace {

/// Two made-up studies of one wheel each, the second of which pulls with `pull` [N].
std::string write_studies(const Scratch& folder, const std::string& pull) {
    const std::string header = "set,radius_m,width_m,load_n,slip,pull_n,sinkage_m\n";
    static_cast<void>(folder.write(
        "single_wheel.csv", header + "first,0.2,0.15,200,0.1,20,0.02\nfirst,0.2,0.15,200,0.5,40,0.035\n"));
    static_cast<void>(
        folder.write("more_wheels.csv", header + "second,0.2,0.15,200,0.5," + pull + ",0.035\n"));
    return "fit-law --data " + folder / "";
}

}  // namespace

TEST_CASE("a study that is left out has no say in its own prediction") {
    const Scratch folder;
    // The first study says 40 N for the same run.
    for (const double pull : {40.0, 70.0}) {
        const json report = sulco_json(write_studies(folder, std::to_string(pull)));
        CHECK(report["tables"].size() == 2);
        const json& second = report["driving"][1];
        CHECK(std::abs(second["pull_over_load"].get<double>() - (pull - 40) / 200) < 0.015);
        if (pull > 40) CHECK(second["pull_when_fitted"].get<double>() < 0.6 * (pull - 40) / 200);
    }
    const std::string both = write_studies(folder, "70") + " --score";
    CHECK(sulco_json(both + " --without second")["driving"].size() == 1 + 1);
    check_refused(both + " --without third", "must have first or second");
    check_refused("fit-law --data " + folder / "nowhere", "single_wheel.csv");
}

TEST_CASE("the built-in constants match the published wheels" *
          doctest::skip(!std::filesystem::exists(SULCO_DATA_DIR))) {
    // Wang and Han's soil parameters are another study's, and predict several times the measured sinkage.
    const json report = sulco_json("fit-law --score --without wang --threads 2 --data '" SULCO_DATA_DIR "'");
    REQUIRE(report["driving"].size() == 15 + 1);
    for (const json& curve : report["driving"]) CHECK(curve["pull_over_load"] <= 0.12);
    CHECK(report["driving"].back()["pull_over_load"] <= 0.06);
    CHECK(report["driving"].back()["sinkage_over_radius"] <= 0.05);
}
