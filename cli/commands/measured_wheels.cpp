#include "commands/measured_wheels.hpp"

#include "commands/wheel_table.hpp"

namespace cli {
namespace {

/// Ding et al. 2011, Journal of Terramechanics 48(1):27-45, Harbin Institute of Technology. Approximate
/// readings of the paper's plots, as listed by the roverdevkit project (MIT licence).
struct DingRow {
    double slip, pull, torque, sinkage;
};

/// Catherine Pavlov and Aaron Johnson, Carnegie Mellon University, from their 3d-terramechanics data (MIT
/// licence, copyright 2022 Catherine Pavlov). Each is the mean of three runs, with the hub at 0.01 m/s.
struct PavlovRow {
    double rim_speed, slip_angle_degrees, load, pull, side, sinkage;
};

MeasuredWheel ding(const std::string& name, int grousers, const std::vector<DingRow>& rows) {
    MeasuredWheel wheel{name, sulco::soils::ding_sand};
    const sulco::WheelRun run{.wheel = {0.15735, 0.165, grousers, grousers > 0 ? 0.01 : 0}, .load = 80};
    for (const DingRow& row : rows)
        wheel.points.push_back({*sulco::with_slip(run, row.slip), row.pull, {}, row.torque, row.sinkage});
    return wheel;
}

MeasuredWheel pavlov(const std::string& name, int grousers, const std::vector<PavlovRow>& rows) {
    MeasuredWheel wheel{name, sulco::soils::pavlov_sand};
    for (const PavlovRow& row : rows) {
        const sulco::WheelRun run{{0.058, 0.05, grousers, grousers > 0 ? 0.005 : 0},
                                  row.load,
                                  row.rim_speed,
                                  0.01,
                                  sulco::degrees(row.slip_angle_degrees)};
        wheel.points.push_back({run, row.pull, row.side, {}, row.sinkage});
    }
    return wheel;
}

}  // namespace

std::vector<sulco::WheelPoint> points_of(const MeasuredWheel& wheel, Runs runs) {
    std::vector<sulco::WheelPoint> points = wheel.points;
    std::erase_if(points, [&](const sulco::WheelPoint& point) {
        if (runs == Runs::driving) return !is_straight_drive(point.run);
        if (runs == Runs::sideways) return point.run.slip_angle == 0;
        return point.run.slip_angle != 0 || !is_skidding(point.run.slip());
    });
    return points;
}

std::vector<MeasuredWheel> measured_wheels() {
    std::vector<MeasuredWheel> wheels{ding("Ding, smooth", 0,
                                           {{0, -6.5, 0, 0.005},
                                            {0.1, 11, 3, 0.0055},
                                            {0.2, 14.5, 4.2, 0.0075},
                                            {0.3, 15, 4.8, 0.01},
                                            {0.4, 15, 5, 0.0125},
                                            {0.6, 15, 5.3, 0.0175}}),
                                      ding("Ding, grousered", 30,
                                           {{0, -6.5, 0, 0.0045},
                                            {0.1, 14, 3.5, 0.005},
                                            {0.2, 20, 5, 0.0075},
                                            {0.3, 22, 5.8, 0.0105},
                                            {0.4, 23, 6.3, 0.014},
                                            {0.6, 24.5, 7.2, 0.027}}),
                                      pavlov("Pavlov, smooth", 0,
                                             {{0, 0, 19.5, -38.84, 0.74, 0.0503},
                                              {0.003, 0, 21.84, -24.13, 1.61, 0.0324},
                                              {0.005, 0, 23.24, -17.15, 1.13, 0.0237},
                                              {0.008, 0, 23.72, -7.31, 0.8, 0.0151},
                                              {0.01, 0, 24.58, -1.34, 0.78, 0.0144},
                                              {0.01301, 0, 24.62, 0.7, -0.26, 0.0179},
                                              {0.02, 0, 25.28, 0.97, 0.54, 0.0227},
                                              {0.04003, 0, 24, 0.82, 0.16, 0.0254},
                                              {0.01, 15, 23.59, -3.61, 7.21, 0.0172},
                                              {0.00999, 30, 22, -4.66, 10.08, 0.0216},
                                              {0.00999, 45, 22.09, -5.61, 13.74, 0.0263},
                                              {0.01, 60, 20.99, -5.49, 17.86, 0.033},
                                              {0.00999, 75, 19.56, -5.88, 24.93, 0.0422},
                                              {0.01, 90, 16.35, 5.65, 45.89, 0.066}}),
                                      pavlov("Pavlov, grousered", usual_grouser_count,
                                             {{0, 0, 19.76, -38.94, 1.32, 0.0492},
                                              {0.003, 0, 21.78, -23.92, 1.18, 0.032},
                                              {0.005, 0, 24.09, -17.73, 0.89, 0.0238},
                                              {0.00797, 0, 23.82, -7.63, 0.81, 0.0151},
                                              {0.01, 0, 23.83, -1.32, -0.01, 0.0156},
                                              {0.01268, 0, 24.69, 1.82, 0.2, 0.0189},
                                              {0.02001, 0, 26.45, 2.8, -0.41, 0.0254},
                                              {0.03997, 0, 26.54, 3.4, -0.05, 0.0325},
                                              {0.01003, 15, 22.26, -2.94, 6.89, 0.0172},
                                              {0.01001, 30, 22.68, -3.9, 10.73, 0.0225},
                                              {0.01001, 45, 21.83, -4.42, 14.9, 0.0278},
                                              {0.01001, 60, 21.25, -5.23, 20.21, 0.035},
                                              {0.00999, 75, 20.74, -5.51, 28.57, 0.0452},
                                              {0.00998, 90, 14.77, -0.46, 52.42, 0.0705}})};
    // Chrono 10.0.0, on cells of 8 mm and without bulldozing.
    wheels.front().chrono = {{2.1, 0, 1.84, 0.0058},  {15.0, 0, 3.95, 0.0061}, {25.8, 0, 5.76, 0.0065},
                             {33.9, 0, 7.17, 0.0072}, {40.2, 0, 8.18, 0.0076}, {47.7, 0, 9.33, 0.0085}};
    return wheels;
}

}  // namespace cli
