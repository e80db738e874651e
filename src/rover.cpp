#include "sulco/rover/impl/builders.hpp"
#include "sulco/rover/impl/car.hpp"
#include "sulco/rover/impl/layout.hpp"
#include "sulco/rover/impl/model.hpp"
#include "sulco/rover/impl/presets.hpp"
#include "sulco/rover/impl/steering.hpp"
#include "sulco/rover/impl/tracked.hpp"
#include "sulco/rover/impl/trailer.hpp"
#include "sulco/rover/impl/truck_presets.hpp"
#include "sulco/rover/impl/trucks.hpp"
#include "sulco/scene/impl/scene.hpp"
#include "sulco/scene/impl/tessellate.hpp"

template class sulco::RoverModel<float>;
template class sulco::RoverModel<double>;
