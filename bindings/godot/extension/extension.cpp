// The extension's entry: the three classes that the scripts of addons/sulco are built on.
#include "core.hpp"

namespace bridge {
namespace {

void add_classes(void* library, GDExtensionInitializationLevel level) {
    if (level != GDEXTENSION_INITIALIZATION_SCENE) return;
    Binding<Handle>(library).method<&Handle::pose>("pose");
    Binding<Car>(library)
        .method<&Car::command>("command")
        .method<&Car::put_down>("put_down")
        .method<&Car::lock>("lock")
        .method<&Car::drive>("drive")
        .method<&Car::operate>("operate")
        .method<&Car::inflate>("inflate")
        .method<&Car::touch>("touch")
        .method<&Car::step>("step")
        .method<&Car::telemetry>("telemetry")
        .method<&Car::pose>("pose");
    Binding<Core>(library)
        .method<&Core::open>("open")
        .method<&Core::advance>("advance")
        .method<&Core::add_rover>("add_rover")
        .method<&Core::remove_rover>("remove_rover")
        .method<&Core::drive>("drive")
        .method<&Core::operate>("operate")
        .method<&Core::inflate>("inflate")
        .method<&Core::telemetry>("telemetry")
        .method<&Core::make_car>("make_car")
        .method<&Core::height_at>("height_at")
        .method<&Core::soil_at>("soil_at")
        .method<&Core::normal_at>("normal_at")
        .method<&Core::add_rock>("add_rock")
        .method<&Core::add_crater>("add_crater")
        .method<&Core::paint>("paint")
        .method<&Core::wet>("wet")
        .method<&Core::new_items>("new_items")
        .method<&Core::update_ground>("update_ground")
        .method<&Core::read_mesh>("read_mesh")
        .method<&Core::describe_model>("describe_model")
        .method<&Core::soil_names>("soil_names")
        .method<&Core::linear_damp>("linear_damp");
}

void remove_classes(void* library, GDExtensionInitializationLevel level) {
    if (level != GDEXTENSION_INITIALIZATION_SCENE) return;
    Binding<Core>::remove(library);
    Binding<Car>::remove(library);
    Binding<Handle>::remove(library);
}

}  // namespace
}  // namespace bridge

BRIDGE_EXPORT GDExtensionBool sulco_godot_entry(GDExtensionInterfaceGetProcAddress find,
                                                GDExtensionClassLibraryPtr library,
                                                GDExtensionInitialization* initialization) {
    bridge::find_in_godot = find;
    *initialization = {GDEXTENSION_INITIALIZATION_SCENE, library, &bridge::add_classes,
                       &bridge::remove_classes};
    return 1;
}
