// Boost.Bloom in bulk mode, on the keys that FilterBenchmarks makes. It takes one order a line,
// such as "blocked build", and answers with the seconds that it took and the keys that matched.
#include <boost/bloom.hpp>
#include <chrono>
#include <cstdint>
#include <iostream>
#include <optional>
#include <string>
#include <vector>

using Keys = std::vector<std::uint64_t>;

static std::uint64_t mix(std::uint64_t x) {
  x = (x ^ (x >> 30)) * 0xBF58476D1CE4E5B9;
  x = (x ^ (x >> 27)) * 0x94D049BB133111EB;
  return x ^ (x >> 31);
}

template <class Filter>
static std::size_t matches(const Filter& filter, const Keys& keys) {
  std::size_t found = 0;
  filter.may_contain(keys.begin(), keys.end(), [&](std::uint64_t, bool is) { found += is; });
  return found;
}

template <class Filter>
static void obey(std::optional<Filter>& filter, bool builds, std::size_t bits, const Keys& keys) {
  if (builds) filter.reset();
  std::size_t found = 0;
  auto started = std::chrono::steady_clock::now();
  if (builds) {
    filter.emplace(bits).insert(keys.begin(), keys.end());
  } else {
    found = matches(*filter, keys);
  }
  std::chrono::duration<double> time = std::chrono::steady_clock::now() - started;
  std::cout << time.count() << ' ' << found << std::endl;
}

// The arguments are the numbers of keys, probes and bits.
int main(int, char** arguments) {
  std::uint64_t count = std::stoull(arguments[1]), probes = std::stoull(arguments[2]);
  std::size_t bits = std::stoull(arguments[3]);
  Keys present(count), absent(probes), half(probes);
  for (std::uint64_t i = 0; i < count; i++) present[i] = mix(i);
  for (std::uint64_t i = 0; i < probes; i++) {
    absent[i] = mix(~i);
    half[i] = mix(7 + (i + 1) * 0x9E3779B97F4A7C15) >> 63 ? present[i] : absent[i];
  }
  std::optional<boost::bloom::filter<std::uint64_t, 7>> classic;
  std::optional<boost::bloom::filter<std::uint64_t, 1, boost::bloom::fast_multiblock32<8>>> blocked;
  for (std::string kind, work; std::cin >> kind >> work;) {
    const Keys& keys = work == "build" ? present : work == "absent" ? absent : half;
    if (kind == "classic") {
      obey(classic, work == "build", bits, keys);
    } else {
      obey(blocked, work == "build", bits, keys);
    }
  }
}
