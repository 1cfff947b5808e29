/* Boost.Compute's algorithms, against those of the C++ library. The argument is how
 * many numbers. */
#include <algorithm>
#include <boost/compute/algorithm.hpp>
#include <boost/compute/container/vector.hpp>
#include <boost/compute/lambda.hpp>
#include <boost/compute/random.hpp>
#include <cmath>
#include <iostream>
#include <numeric>
#include <random>

namespace compute = boost::compute;
using compute::lambda::_1;
using Numbers = std::vector<unsigned>;
using DeviceNumbers = compute::vector<unsigned>;

namespace {

int passed, failed;

void expect(const char *algorithm, bool is_right) {
    (is_right ? passed : failed)++;
    if (!is_right) std::cout << algorithm << " is wrong\n";
}

Numbers on_host(DeviceNumbers::iterator first, DeviceNumbers::iterator last) {
    Numbers numbers(last - first);
    compute::copy(first, last, numbers.begin());
    return numbers;
}

Numbers generate(DeviceNumbers &numbers) {
    compute::mt19937(compute::system::default_queue())
        .generate(numbers.begin(), numbers.end(), compute::system::default_queue());
    Numbers expected(numbers.size());
    std::generate(expected.begin(), expected.end(), std::mt19937());
    expect("mt19937", on_host(numbers.begin(), numbers.end()) == expected);
    return expected;
}

void reduce(DeviceNumbers &numbers, const Numbers &host) {
    unsigned sum = 0;
    compute::reduce(numbers.begin(), numbers.end(), &sum);
    expect("reduce", sum == std::accumulate(host.begin(), host.end(), 0U));
    expect("min_element", compute::min_element(numbers.begin(), numbers.end()) - numbers.begin() ==
                              std::min_element(host.begin(), host.end()) - host.begin());
    expect("find", compute::find(numbers.begin(), numbers.end(), host.back()) - numbers.begin() ==
                       std::find(host.begin(), host.end(), host.back()) - host.begin());
}

void scan(DeviceNumbers &numbers, Numbers host) {
    DeviceNumbers result(numbers.size());
    Numbers small;
    std::copy_if(host.begin(), host.end(), std::back_inserter(small),
                 [](unsigned number) { return number < 1U << 30; });
    auto end = compute::copy_if(numbers.begin(), numbers.end(), result.begin(), _1 < 1U << 30);
    expect("copy_if", on_host(result.begin(), end) == small);
    std::partial_sum(host.begin(), host.end(), host.begin());
    end = compute::inclusive_scan(numbers.begin(), numbers.end(), result.begin());
    expect("inclusive_scan", on_host(result.begin(), end) == host);
}

/* The mean of a squared sine over many periods is a half. */
void transform(DeviceNumbers &numbers) {
    BOOST_COMPUTE_FUNCTION(double, wave, (unsigned number),
                           { return pown(sin(number * 1e-6F), 2); });
    compute::vector<double> waves(numbers.size());
    compute::transform(numbers.begin(), numbers.end(), waves.begin(), wave);
    double sum = 0;
    compute::reduce(waves.begin(), waves.end(), &sum);
    expect("transform", std::abs(sum / static_cast<double>(waves.size()) - 0.5) < 0.01);
}

void sort(DeviceNumbers &numbers, const Numbers &host) {
    compute::sort(numbers.begin(), numbers.end());
    Numbers sorted = on_host(numbers.begin(), numbers.end());
    expect("sort", std::is_sorted(sorted.begin(), sorted.end()) &&
                       std::inner_product(sorted.begin(), sorted.end(), sorted.begin(), 0U) ==
                           std::inner_product(host.begin(), host.end(), host.begin(), 0U));
    sorted.erase(std::unique(sorted.begin(), sorted.end()), sorted.end());
    auto end = compute::unique(numbers.begin(), numbers.end());
    expect("unique", on_host(numbers.begin(), end) == sorted);
}

} // namespace

int main(int argc, char **argv) try {
    if (argc != 2) throw std::invalid_argument("usage: algorithms COUNT");
    DeviceNumbers numbers(std::stoul(argv[1]));
    const Numbers host = generate(numbers);
    reduce(numbers, host);
    scan(numbers, host);
    transform(numbers);
    sort(numbers, host);
    std::cout << passed << " algorithms agree with the C++ library\n";
    return failed;
} catch (const std::exception &error) {
    std::cerr << error.what() << '\n';
    return 1;
}
