worldbake_add_benchmark(arrivals worldbake::objects)
