#pragma once
#include "objects.hpp"
#include "sulco/rover/model.hpp"

namespace sulco::c {

/// A copy, which shares the model's content.
RoverModel<float> model_of(sulco_model model);

}  // namespace sulco::c
