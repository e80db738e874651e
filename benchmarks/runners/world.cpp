// sulco on its own. It is built twice: on the compiled library, and as a user's plain -O2 would build it.
#include "runners/world_cruise.hpp"
#include "runners/world_drive.hpp"
#include "runners/world_rollback.hpp"
#include "runners/world_wheel.hpp"

int main(int count, char** arguments) {
    using namespace bench;
    return serve(count, arguments,
                 {{"drive", make<WorldDrive>},
                  {"cruise", make<Cruise>},
                  {"wheel", make<CarriedWheel>},
                  {"rollback", make<WorldRollback>}});
}
