find_package(nlohmann_json REQUIRED)
worldbake_add_benchmark(art nlohmann_json::nlohmann_json)
