// The reference scene without the compiled library, built as a user might build it.
#include "runners/world_drive.hpp"

int main(int count, char** arguments) {
    return bench::serve(count, arguments, {{"drive", bench::drive_in<bench::reference_drive>}});
}
