#include <doctest/doctest.h>

#include <functional>
#include <string>

#include "approx.hpp"
#include "sulco/rover/model.hpp"
#include "sulco/rover/presets.hpp"

using namespace sulco;

TEST_CASE("the M113 has the mass of Project Chrono's, on two tracks of seven wheels") {
    const auto model = *RoverModel<float>::make(*rovers::named("m113"));
    CHECK(model.multibody().mass() == within(1e-3, 11'325));
    REQUIRE(model.layout().wheels.size() == 2);
    CHECK(model.layout().wheels[0].track.size() == 7);
    CHECK(model.layout().wheels[0].track_length == within(1e-9, 3.95));
    CHECK(model.layout().wheels[0].centre.y - model.layout().wheels[1].centre.y == within(1e-9, 2.159));
}

TEST_CASE("a track's faults are named") {
    const auto fault_after = [](const std::function<void(RoverDef&, TrackDef&)>& edit) {
        RoverDef rover = *tracked_chassis();
        edit(rover, *rover.wheels[0].track);
        return validate(rover).error().message;
    };
    const auto names = [](const std::string& message, const char* cause) {
        CAPTURE(message);
        CHECK(message.find(cause) != std::string::npos);
    };
    names(fault_after([](auto&, auto& track) { track.wheels.resize(1); }), "number of wheels");
    names(fault_after([](auto&, auto& track) { track.wheels.erase(track.wheels.begin()); }),
          "does not list it");
    names(fault_after([](auto&, auto& track) { track.wheels[1].joint = "none"; }),
          "\"none\": there is no such joint");
    names(fault_after([](auto&, auto& track) { track.wheels[1].joint = "left_wheel_1_spring"; }),
          "must be revolute");
    names(fault_after([](auto&, auto& track) { track.wheels[1].radius = 0.2; }), "turn 0.5 times as fast");
    names(fault_after([](auto&, auto& track) { track.wheels[0].radius = 0.2; }),
          "that of the sprocket's shape");
    names(fault_after([](auto&, auto& track) { std::swap(track.wheels[1], track.wheels[2]); }),
          "must be behind");
    names(fault_after([](auto&, auto& track) { track.tension = -1; }), "tension");
    names(fault_after([](auto& rover, auto&) { rover.multibody.couplings.clear(); }), "a coupling must");
    names(fault_after([](auto& rover, auto&) { rover.wheels[0].shape.tyre = Tyre{}; }), "no tyre");

    names(tracked_chassis({.gauge = 0}).error().message, "gauge");
    names(tracked_chassis({.idler = {.x = 0.7}}).error().message, "road_wheels front");
    names(tracked_chassis({.road_wheels = {.count = 1000}}).error().message, "road_wheels count");
    names(tracked_chassis({.road_wheels = {.rear = 0.5}}).error().message, "road_wheels rear");
    names(tracked_chassis({.belt = {.width = std::nan("")}}).error().message, "belt width");
    names(tracked_chassis({.belt = {.sag = 1}}).error().message, "sag");
    names(tracked_chassis({.powertrain = PowertrainDef{.axles = {{}, {}}}}).error().message,
          "powertrain.axles");
}
