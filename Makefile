# Short names for the usual CMake commands. Each goal first installs what it needs of packages.txt.
#
#   make               build/libsorrel.so, build/sorrel.icd and build/sorrel
#   make demo          multiplies two matrices through the ICD loader
#   make demo-mpi      divides a heat equation among MPI ranks
#   make install       a tree that can be moved: make install PREFIX=~/sorrel
#   make package       a Debian package in build/
#   make test          every test, or some: make test CTEST_FLAGS='-R vectoriser'
#   make test-gpu      the API and kernel tests, on an NVIDIA GPU
#   make test-aarch64  the same, cross-built and under qemu-user
#   make piglit        piglit's OpenCL tests, or some: make piglit PIGLIT_TESTS=^api@
#   make clients       checks real applications, or some: make clients CLIENTS=openmm
#   make time-clients  times them beside other platforms (see docs/applications.md)
#   make tables        computes the coefficients of the math functions again
#   make bench         times kernels and calls beside other platforms (see docs/benchmarks.md)
#   make lint          checks formatting and runs the linters
#   make format        formats the code
#   make help          prints this

BUILD ?= build
BUILD_TYPE ?= RelWithDebInfo
JOBS ?= $(shell nproc)
PREFIX ?= /usr/local

FOLDERS := $(wildcard src tests bench examples packaging tools .ci)
CODE = $(shell find $(FOLDERS) -name '*.[ch]' -o -name '*.cpp' -o -name '*.cl')
PYTHON = $(shell find $(FOLDERS) -name '*.py')
SCRIPTS = $(shell grep -rlE '^.!/bin/(ba)?sh' $(FOLDERS))
RUFF := $(BUILD)/ruff/bin/ruff
BUILD_TARGET = cmake --build $(BUILD) --parallel $(JOBS) --target

.PHONY: all everything configure prerequisites demo demo-mpi install package clean help
.PHONY: test test-gpu test-aarch64 piglit clients time-clients bench
.PHONY: lint lint-format lint-shell lint-python lint-c lint-package format tables
.NOTPARALLEL:

all: configure
	$(BUILD_TARGET) product

# With the tests and the benchmarks.
everything: configure
	$(BUILD_TARGET) all

configure: prerequisites
	cmake -G Ninja -B $(BUILD) -DCMAKE_BUILD_TYPE=$(BUILD_TYPE) --log-level=WARNING $(CMAKE_FLAGS)

demo: all
	$(BUILD)/sorrel run $(BUILD)/example-matrix-product

demo-mpi: all
	$(BUILD_TARGET) example-halo-exchange
	mpirun --allow-run-as-root --bind-to core $(BUILD)/sorrel run $(BUILD)/example-halo-exchange

# Only some shells expand the tilde of PREFIX=~/sorrel.
install: export SORREL_PREFIX = $(PREFIX:~/%=$(HOME)/%)
install: all
	cmake --install $(BUILD) --prefix "$$SORREL_PREFIX"

package: all
	rm -f $(BUILD)/sorrel_*.deb
	cpack --config $(BUILD)/CPackConfig.cmake -B "$(abspath $(BUILD))"

test: everything
	ctest --test-dir $(BUILD) --parallel $(JOBS) --output-on-failure --no-tests=error $(CTEST_FLAGS)

piglit: all
	BUILD=$(BUILD) tests/clients/piglit $(PIGLIT_TESTS)

clients: all
	/usr/bin/python3 -B tests/clients/clients.py --build $(BUILD) $(CLIENTS)

time-clients: all
	/usr/bin/python3 -B tests/clients/clients.py --build $(BUILD) $(CLIENTS) \
	    --time sorrel=$(BUILD)/libsorrel.so $$(bench/peers)

test-gpu: everything
	ctest --test-dir $(BUILD) --parallel $(JOBS) --output-on-failure -R '^gpu\.' $(CTEST_FLAGS)

test-aarch64: all
	BUILD=$(BUILD) JOBS=$(JOBS) CMAKE_FLAGS='$(CMAKE_FLAGS)' tests/aarch64/run $(AARCH64_TESTS)

lint: lint-format lint-shell lint-python lint-c lint-package

lint-format: prerequisites
	@echo clang-format-22; clang-format-22 --dry-run --Werror $(CODE)

lint-shell: prerequisites
	shellcheck $(SCRIPTS)

lint-python: prerequisites $(RUFF)
	$(RUFF) check $(PYTHON)
	$(RUFF) format --check $(PYTHON)
	mypy $(PYTHON)

lint-c: everything
	@echo clang-tidy-22; printf '%s\n' $(filter-out tests/clients/%,$(filter %.c %.cpp,$(CODE))) | \
	    xargs -P $(JOBS) -n 1 clang-tidy-22 -p $(BUILD) --quiet --extra-arg=-w

lint-package: package
	lintian --allow-root --fail-on warning,error $(BUILD)/sorrel_*.deb

format: prerequisites $(RUFF)
	@clang-format-22 -i $(CODE)
	@$(RUFF) format $(PYTHON)

tables: prerequisites
	/usr/bin/python3 -B tools/math_tables.py
	clang-format-22 -i src/builtins/math/*_tables.h

bench: all
	$(BUILD_TARGET) sorrel-bench
	$(BUILD)/sorrel-bench sorrel=$(abspath $(BUILD))/libsorrel.so $$(bench/peers) $(BENCH_FLAGS)

clean:
	rm -rf $(BUILD)

help:
	@sed -n '/^$$/q; s/^# \?//p' Makefile

# Some goals need the packages of others.
NEEDS := $(patsubst lint-%,lint,$(patsubst test-gpu,test,$(MAKECMDGOALS:time-clients=clients bench)))
prerequisites:
	@tools/install-packages build $(NEEDS)

$(RUFF):
	@echo "Installing ruff, which Debian 12 lacks, from PyPI into $(BUILD)/ruff"
	/usr/bin/python3 -m venv $(BUILD)/ruff
	$(BUILD)/ruff/bin/pip install --quiet ruff==0.17.8
