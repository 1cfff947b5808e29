# Short names for the usual CMake commands. Each goal first installs what it needs of packages.txt.
#
#   make          build/libsorrel.so, build/sorrel.icd and build/sorrel
#   make demo     multiplies two matrices through the ICD loader
#   make test     every test, or some: make test CTEST_FLAGS='-R vectoriser'
#   make piglit   piglit's OpenCL tests, or some: make piglit PIGLIT_TESTS=^api@
#   make clients  checks real applications, or some: make clients CLIENTS=openmm
#   make time-clients times them beside other platforms (see docs/applications.md)
#   make test-gpu the API and kernel tests, on an NVIDIA GPU
#   make lint     checks formatting and runs the linters
#   make format   formats the code
#   make bench    times Sorrel beside other platforms (see docs/benchmarks.md)

BUILD ?= build
BUILD_TYPE ?= RelWithDebInfo
JOBS ?= $(shell nproc)

FOLDERS := $(wildcard src tests bench examples tools .ci)
CODE = $(shell find $(FOLDERS) -name '*.[ch]' -o -name '*.cpp' -o -name '*.cl')
PYTHON = $(shell find $(FOLDERS) -name '*.py')
SCRIPTS = $(shell grep -rlE '^.!/bin/(ba)?sh' $(FOLDERS))
RUFF := $(BUILD)/ruff/bin/ruff

.PHONY: all demo test test-gpu piglit clients time-clients lint lint-format lint-shell lint-python lint-c format bench clean packages
.NOTPARALLEL:

all: packages
	cmake -G Ninja -B $(BUILD) -DCMAKE_BUILD_TYPE=$(BUILD_TYPE) --log-level=WARNING $(CMAKE_FLAGS)
	cmake --build $(BUILD) --parallel $(JOBS)

demo: all
	OCL_ICD_VENDORS=$(abspath $(BUILD))/ $(BUILD)/example-matrix-product

test: all
	ctest --test-dir $(BUILD) --parallel $(JOBS) --output-on-failure --no-tests=error $(CTEST_FLAGS)

piglit: all
	BUILD=$(BUILD) tests/clients/piglit $(PIGLIT_TESTS)

clients: all
	/usr/bin/python3 -B tests/clients/clients.py --build $(BUILD) $(CLIENTS)

time-clients: all
	/usr/bin/python3 -B tests/clients/clients.py --build $(BUILD) $(CLIENTS) \
	    --time sorrel=$(BUILD)/libsorrel.so $$(bench/peers)

test-gpu: all
	ctest --test-dir $(BUILD) --parallel $(JOBS) --output-on-failure -R '^gpu\.' $(CTEST_FLAGS)

lint: lint-format lint-shell lint-python lint-c

lint-format: packages
	@echo clang-format-22; clang-format-22 --dry-run --Werror $(CODE)

lint-shell: packages
	shellcheck $(SCRIPTS)

lint-python: packages $(RUFF)
	$(RUFF) check $(PYTHON)
	$(RUFF) format --check $(PYTHON)
	mypy $(PYTHON)

lint-c: all
	@echo clang-tidy-22; printf '%s\n' $(filter %.c %.cpp,$(CODE)) | \
	    xargs -P $(JOBS) -n 1 clang-tidy-22 -p $(BUILD) --quiet --extra-arg=-w

format: packages $(RUFF)
	@clang-format-22 -i $(CODE)
	@$(RUFF) format $(PYTHON)

bench: all
	$(BUILD)/sorrel-bench sorrel=$(abspath $(BUILD))/libsorrel.so $$(bench/peers) $(BENCH_FLAGS)

clean:
	rm -rf $(BUILD)

packages:
	@tools/install-packages build $(subst time-clients,clients bench,$(MAKECMDGOALS:test-gpu=test))

$(RUFF):
	@echo "Installing ruff, which Debian 12 lacks, from PyPI into $(BUILD)/ruff"
	/usr/bin/python3 -m venv $(BUILD)/ruff
	$(BUILD)/ruff/bin/pip install --quiet ruff==0.17.8
