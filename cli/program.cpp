#include "cli/program.hpp"

#include <new>

#include "baker/base/system/this_process.hpp"
#include "cli/commands/commands.hpp"
#include "cli/printing/messages.hpp"
#include "cli/program/parser.hpp"

namespace worldbake::cli {

Exit run(int count, const char* const* arguments) {
  const auto fail = [](Exit exit, std::string_view place, std::string_view text) {
    print_error(place, text);
    return exit;
  };
  try {
    baker::system::prepare_process();
    std::vector<Command> commands{
        bake_command(),
        check_command(),
        gen_cpp_command(),
        gen_c_command(),
        gen_json_schema_command(),
        inspect_command(),
        dump_command(),
        extract_command(),
        verify_command(),
        budget_command(),
        why_command(),
        simulate_command(),
        diff_command(),
        report_command(),
        pack_command(),
        init_command(),
    };
    commands.push_back(gen_completion_command(commands));
    commands.push_back(gen_man_command(commands));
    const Command* command = parse_arguments(commands, count, arguments);
    return command != nullptr ? command->run() : Exit::done;
  } catch (const BadInput& error) {
    return fail(Exit::bad_input, error.path(), error.what());
  } catch (const BadUsage& error) {
    return fail(Exit::bad_usage, "worldbake", error.what());
  } catch (const std::bad_alloc&) {
    return fail(Exit::system_failed, "worldbake", "out of memory");
  } catch (const std::exception& error) {
    return fail(Exit::system_failed, "worldbake", error.what());
  }
}

}  // namespace worldbake::cli
