#pragma once
// From URDF's elements to links and joints. Needs tinyxml2.
#include <map>
#include <numbers>
#include <string>

#include "sulco/io/detail/urdf/xml.hpp"

namespace sulco::detail::urdf {

/// The colours of named materials.
using Palette = std::map<std::string, Vec3>;

/// A material that has a colour also defines its name. One that cannot be read is grey.
inline Vec3 read_colour(const Element* material, Palette& palette, const Report& report) {
    const std::string name = attribute(material, "name");
    if (const Element* colour = child(material, "color")) {
        Fields fields(report, source_of(*material));
        const auto rgba = fields.numbers<4>(colour, "rgba", std::nullopt);
        const Vec3 rgb =
            fields.fault() ? Visual().colour : glm::clamp(Vec3(rgba[0], rgba[1], rgba[2]), 0.0, 1.0);
        if (!name.empty()) palette.emplace(name, rgb);
        return rgb;
    }
    return palette.contains(name) ? palette[name] : Visual().colour;
}

inline void read_geometry(const Element& solid, Fields& fields, Visual& visual) {
    const std::string_view kind = solid.Name();
    if (kind == "box") {
        const Vec3 size = fields.vector(&solid, "size");
        if (std::min({size.x, size.y, size.z}) <= 0) fields.refuse(solid, "size", "each must be above 0");
        visual.geometry = Shape(Box{size});
    } else if (kind == "sphere") {
        visual.geometry = Shape(Sphere{fields.size(&solid, "radius")});
    } else if (kind == "cylinder" || kind == "capsule") {
        const double radius = fields.size(&solid, "radius");
        const double length = fields.size(&solid, "length");
        visual.geometry = kind == "cylinder" ? Shape(Wheel{radius, length}) : Shape(Capsule{radius, length});
        // URDF's lie along z, sulco's along y.
        visual.pose.rotation *= rotation_by({std::numbers::pi / 2, 0, 0});
    } else if (kind == "mesh") {
        if (attribute(&solid, "filename").empty()) fields.fail(solid, "has no filename");
        visual.geometry = MeshFile{attribute(&solid, "filename"), fields.vector(&solid, "scale", 1)};
    } else {
        fields.fail(solid, "is not a box, cylinder, capsule, sphere or mesh");
    }
}

inline Part read_part(const Element& element, const Source& link, const Report& report) {
    Fields fields(report, link);
    fields.refuse_xacro(&element);
    Part part{.visual = {.pose = fields.origin(&element)}, .line = line_of(element)};
    if (const Element* geometry = fields.require(&element, "geometry")) {
        fields.refuse_xacro(geometry);
        if (const Element* solid = geometry->FirstChildElement()) {
            read_geometry(*solid, fields, part.visual);
        } else {
            fields.fail(*geometry, "is empty");
        }
    }
    part.fault = fields.fault();
    return part;
}

inline void read_inertial(const Element* inertial, Fields& fields, BodyDef& body) {
    fields.refuse_xacro(inertial);
    const Element* mass = child(inertial, "mass");
    body.mass = fields.number(mass, "value");
    if (body.mass < 0) fields.refuse(*mass, "value", "a mass must be 0 or more");
    if (body.mass <= 0) return;

    const Pose origin = fields.origin(inertial);
    const auto moment = [&](const char* name) { return fields.number(child(inertial, "inertia"), name, 0); };
    const Mat3 tensor{moment("ixx"), moment("ixy"), moment("ixz"), moment("ixy"), moment("iyy"),
                      moment("iyz"), moment("ixz"), moment("iyz"), moment("izz")};
    const Mat3 turn = glm::mat3_cast(origin.rotation);
    body.centre_of_mass = origin.position;
    body.inertia = turn * tensor * glm::transpose(turn);
}

inline Result<Link> read_link(const Element& element, Palette& palette, const Report& report) {
    Link link{.source = source_of(element)};
    link.body.name = link.source.name;
    Fields fields(report, link.source);
    fields.refuse_xacro(&element);
    read_inertial(child(&element, "inertial"), fields, link.body);
    if (const auto& fault = fields.fault()) return *fault;

    for (const Element* collision : children(element, "collision"))
        link.collisions.push_back(read_part(*collision, link.source, report));
    for (const Element* visual : children(element, "visual")) {
        link.visuals.push_back(read_part(*visual, link.source, report));
        link.visuals.back().visual.colour = read_colour(child(visual, "material"), palette, report);
    }
    return link;
}

/// Only `revolute` and `prismatic` joints have a range, whatever the `<limit>` of a `continuous` one says.
inline void read_limit(const Element& limit, bool has_range, Fields& fields, Joint& joint, Report& report) {
    const auto above_zero = [](std::optional<double> value) { return value > 0.0 ? value : std::nullopt; };
    const auto effort = fields.bound(&limit, "effort");
    // An endless one says nothing of the motor.
    joint.effort = effort < 1e9 ? above_zero(effort) : std::nullopt;
    joint.velocity = above_zero(fields.bound(&limit, "velocity"));
    if (effort && *effort <= 0)
        report.warn(report.error(line_of(limit), joint.source.title() + ": <limit> allows no effort"),
                    "a motor there gets a default");
    if (!has_range) return;

    const JointLimits range{fields.bound(&limit, "lower").value_or(0),
                            fields.bound(&limit, "upper").value_or(0)};
    if (range.lower > range.upper) fields.refuse(limit, "lower", "must not be above upper");
    const bool left_blank =
        range.lower == 0 && range.upper == 0 && (!joint.effort || !limit.Attribute("upper"));
    if (left_blank) {
        report.warn(report.error(line_of(limit), joint.source.title() + ": <limit> has no range"),
                    "it moves without a stop");
    } else if (range.upper - range.lower < 1e4) {
        joint.def.limits = range;
    }
}

inline void read_motion(const Element& element, bool has_range, Fields& fields, Joint& joint,
                        Report& report) {
    const Element* axis = child(&element, "axis");
    const Vec3 direction = axis ? fields.vector(axis, "xyz") : Vec3(1, 0, 0);
    if (glm::length(direction) > 1e-9) {
        joint.def.axis = glm::normalize(direction);
    } else {
        fields.refuse(*axis, "xyz", "must have a direction");
    }
    if (const Element* limit = child(&element, "limit")) read_limit(*limit, has_range, fields, joint, report);

    const Element* dynamics = child(&element, "dynamics");
    joint.def.damping = fields.number(dynamics, "damping", 0);
    joint.def.friction = fields.number(dynamics, "friction", 0);
    if (joint.def.damping < 0) fields.refuse(*dynamics, "damping", "must be 0 or more");
    if (joint.def.friction < 0) fields.refuse(*dynamics, "friction", "must be 0 or more");
    if (const Element* mimic = child(&element, "mimic"))
        joint.mimic = Mimic{attribute(mimic, "joint"), fields.number(mimic, "multiplier", 1),
                            fields.number(mimic, "offset", 0)};
}

inline Result<Joint> read_joint(const Element& element, const UrdfOptions& options, Report& report) {
    Joint joint{.source = source_of(element)};
    Fields fields(report, joint.source);
    fields.refuse_xacro(&element);
    joint.def.name = joint.source.name;
    joint.def.parent = attribute(fields.require(&element, "parent"), "link");
    joint.def.child = attribute(fields.require(&element, "child"), "link");
    const std::string type = lower_case(attribute(&element, "type"));
    if (!is_one_of(type, {"fixed", "revolute", "continuous", "prismatic", "floating"}))
        fields.refuse(element, "type", "must be fixed, revolute, continuous, prismatic or floating");
    if (const auto& fault = fields.fault()) return *fault;

    joint.def.frame = fields.origin(&element);
    const auto is_named = [&](const auto& joints) {
        return joints && std::ranges::count(*joints, joint.def.name) > 0;
    };
    if (type == "fixed" && (is_named(options.wheels) || is_named(options.steering))) {
        joint.def.type = JointType::revolute;
        joint.freed_about = is_named(options.wheels) ? Vec3(0, 1, 0) : Vec3(0, 0, 1);
    } else if (type == "fixed" || type == "floating") {
        joint.def.type = type == "fixed" ? JointType::fixed : JointType::free;
    } else {
        joint.def.type = type == "prismatic" ? JointType::prismatic : JointType::revolute;
        read_motion(element, type != "continuous", fields, joint, report);
    }
    joint.fault = fields.fault();
    return joint;
}

/// URDF has no springs, so files give them in `<gazebo reference="joint">`.
inline void read_springs(const Element& robot, std::vector<Joint>& joints, const Report& report) {
    std::map<std::string, const Element*> blocks;
    for (const Element* block : children(robot, "gazebo"))
        if (child(block, "springStiffness")) blocks[attribute(block, "reference")] = block;
    for (Joint& joint : joints) {
        const auto block = blocks.find(joint.def.name);
        if (block == blocks.end() || joint.def.type == JointType::fixed || joint.def.type == JointType::free)
            continue;
        const auto number = [&](const char* tag) {
            const Element* element = child(block->second, tag);
            if (!element) return 0.0;
            const std::string text = element->GetText() ? element->GetText() : attribute(element, "value");
            const auto value = parse_number(trimmed(text));
            if (!value)
                joint.fault = report.error(line_of(*element), '<' + std::string(tag) + "> is " +
                                                                  in_quotes(text) + ", but must be a number");
            return value.value_or(0);
        };
        joint.def.stiffness = number("springStiffness");
        joint.def.rest = number("springReference");
    }
}

inline Result<Model> read_model(const Element& robot, const UrdfOptions& options, Report& report) {
    Model model{.source = source_of(robot)};
    Fields fields(report, model.source);
    fields.refuse_xacro(&robot);
    if (const auto& fault = fields.fault()) return *fault;
    const auto links = children(robot, "link");
    const auto joints = children(robot, "joint");
    if (std::max(links.size(), joints.size()) > max_urdf_links)
        return report.error(model.source,
                            "has more links or joints than the limit of " + std::to_string(max_urdf_links));

    Palette palette;
    for (const Element* material : children(robot, "material")) read_colour(material, palette, report);
    for (const Element* element : links) {
        auto link = read_link(*element, palette, report);
        if (!link) return link.error();
        model.links.push_back(std::move(*link));
    }
    for (const Element* element : joints) {
        auto joint = read_joint(*element, options, report);
        if (!joint) return joint.error();
        model.joints.push_back(std::move(*joint));
    }
    read_springs(robot, model.joints, report);
    return model;
}

}  // namespace sulco::detail::urdf
