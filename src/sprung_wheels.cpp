#include "sulco/sprung/impl/sprung_wheels.hpp"

template class sulco::SprungWheels<float>;
template class sulco::SprungWheels<double>;
