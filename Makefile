# make               builds ./mnist          make REAL=float   the same, in single precision
# make test          runs the tests (CMake)  make NATIVE=      the same, for any processor
# make install       copies it under PREFIX  make clean
# make program SOURCE=mine.cpp               builds your own program, as build/mine
# make lab DIR=../my-lab                     sets up a copy in which you write the report's steps
# make bench         times it against PyTorch, JAX and NumPy
# make figures       redraws the figures and sample output in docs/

REAL ?= double
NATIVE ?= -march=native -mprefer-vector-width=512
PREFIX ?= /usr/local
BUILD ?= build/make
ifneq ($(findstring mingw,$(shell $(CXX) -dumpmachine 2>/dev/null)),)
EXE = .exe
LDFLAGS += -static
endif
PROGRAM ?= mnist$(EXE)
CORES := $(shell getconf _NPROCESSORS_ONLN 2>/dev/null || echo 2)

# Those of the given flags that this compiler knows.
known = $(foreach flag,$(1),$(shell $(CXX) -Werror $(flag) -fsyntax-only -x c++ /dev/null \
	>/dev/null 2>&1 && echo $(flag)))
# zsh leaves the ~ in PREFIX=~/.local as it is.
with_home = $(patsubst ~/%,$(HOME)/%,$(1))

# sqrt can only be vectorised if it need not set errno. Never -ffast-math: it changes the results.
SPEED = $(call known,$(NATIVE) -fno-math-errno -fno-trapping-math -ffp-contract=fast)
# g++ 12 sees overlaps in std::string that are not there (GCC bug 105329).
WARNINGS = -Wall -Wextra $(call known,-Wno-restrict)
# g++ finishes sooner if it collects its garbage less often.
HURRY = -pipe $(call known,--param=ggc-min-heapsize=400000)
# Without _GNU_SOURCE, the C library of Cygwin and MSYS2 hides the POSIX calls from -std=c++20.
FLAGS := -std=c++20 -pthread -I. -D_GNU_SOURCE -DMNIST_REAL=$(REAL) $(WARNINGS) $(SPEED) $(HURRY)

# The standard headers and their templates cost the compiler more than our own code does, so many
# files are compiled together, as one unit. Names in anonymous namespaces must differ within a unit.
# A unit is how hard to optimise, then which files. CMakeLists.txt reads these lines too.
unit.data = -O2 data/*.cpp data/*/*.cpp data/*/*/*.cpp
unit.arithmetic = -O3 matrix/*.cpp matrix/*/*.cpp nn/*/*.cpp
unit.report = -O3 nn/*.cpp optim/*.cpp optim/*/*.cpp
unit.main = -O0 main.cpp
# What runs too seldom to be worth optimising. A file named here is left out of the units above.
unit.setup = -Og data/load.cpp data/model_file.cpp data/formats/file_kind.cpp
unit.setup += data/formats/npy.cpp data/formats/streams/*file.cpp data/formats/streams/zip.cpp
unit.setup += data/readers/columns.cpp data/readers/locate.cpp data/readers/names.cpp
unit.setup += data/readers/picture_folders.cpp nn/inspect/*.cpp nn/layers/layers.cpp
unit.setup += nn/run/*_model.cpp nn/run/recipes.cpp nn/run/saved.cpp nn/run/settings.cpp
unit.setup += nn/run/reading.cpp nn/run/model.cpp nn/layers/pass.cpp nn/layers/layered_network.cpp
unit.setup += data/formats/jpeg.cpp data/handwriting/digits.cpp data/handwriting/handwriting.cpp
unit.setup += data/handwriting/lines.cpp data/handwriting/touching.cpp
unit.setup += cli/*/*/*.cpp cli/*/*.cpp cli/*.cpp

matches = $(foreach pattern,$(unit.$(1)),$(sort $(wildcard $(pattern))))
files = $(filter-out $(if $(filter-out setup,$(1)),$(call matches,setup)),$(call matches,$(1)))
objects = $(patsubst %,$(BUILD)/%.o,$(1))
OBJECTS := $(call objects,data arithmetic report setup main)

# A second make does the work, with one job for each core unless you gave -j.
all:
	@$(MAKE) --no-print-directory $(if $(filter -j%,$(MAKEFLAGS)),,-j$(CORES)) "$(PROGRAM)"

# The slowest start first. Of several copies of a template, the linker keeps the first.
$(PROGRAM): $(call objects,setup data arithmetic report main) $(BUILD)/link.txt
	@echo link $@
	@$(CXX) -pthread $(CXXFLAGS) $(LDFLAGS) $(OBJECTS) -o $@

$(OBJECTS): $(BUILD)/%.o: $(BUILD)/%.unit.cpp $(BUILD)/compile.txt
	@echo compile $*
	@$(CXX) $(FLAGS) $(firstword $(unit.$*)) $(CXXFLAGS) -MMD -MP -c $< -o $@

# A file is rewritten only when its text changes, so that `make REAL=float` rebuilds everything.
keep = mkdir -p $(@D); text=$$($(1)); \
	[ "$$text" = "$$(cat $@ 2>/dev/null)" ] || printf '%s\n' "$$text" >$@
$(OBJECTS:.o=.unit.cpp): $(BUILD)/%.unit.cpp: compiler
	@$(call keep,echo // $(firstword $(unit.$*)); printf '\043include "%s"\n' $(call files,$*))
$(BUILD)/compile.txt: compiler
	@$(call keep,echo '$(CXX) $(FLAGS) $(CXXFLAGS)')
$(BUILD)/link.txt: compiler
	@$(call keep,echo 'link $(LDFLAGS)')

compiler:
	@printf '#if __GNUC__ < 11 && __clang_major__ < 14\n#error\n#endif\n' | \
	    $(CXX) -E -x c++ - >/dev/null 2>&1 || { echo >&2 "This needs g++ 11 or clang 14 or later," \
	    "and $(CXX) is older or missing: install one, and name it as in make CXX=g++-11"; exit 1; }

program: OWN = $(call with_home,$(SOURCE))
program:
	@[ -f "$(firstword $(OWN))" ] || { echo >&2 "Name your file: make program SOURCE=mine.cpp"; exit 1; }
	@$(MAKE) --no-print-directory unit.main="-O3 $(OWN)" \
	    PROGRAM="build/$(basename $(notdir $(firstword $(OWN))))$(EXE)"

test: compiler
	cmake -S . -B build/cmake -DREAL=$(REAL)
	MAKEFLAGS=--no-print-directory cmake --build build/cmake --config Release --parallel $(CORES)
	cd build/cmake && ctest -C Release --output-on-failure -j $(CORES)

AVX2 = -march=haswell
bench:
	python3 -m venv build/bench/python
	build/bench/python/bin/pip install -q -r tests/benchmark/requirements.txt
	ln -sfn ../../data build/bench/data
	+for real in double float; do \
	    $(MAKE) -s REAL=$$real BUILD=build/bench/$$real.o PROGRAM=build/bench/$$real && \
	    $(CXX) $(FLAGS) -UMNIST_REAL -DMNIST_REAL=$$real -O3 tests/benchmark/limit.cpp \
	        -o build/bench/limit-$$real || exit; \
	done >/dev/null
	+$(MAKE) -s NATIVE=$(AVX2) BUILD=build/bench/avx2.o PROGRAM=build/bench/double-avx2 >/dev/null
	$(CXX) $(filter-out $(NATIVE),$(FLAGS)) $(AVX2) -O3 tests/benchmark/limit.cpp \
	    -o build/bench/limit-double-avx2
	build/bench/python/bin/python tests/benchmark/run.py build/bench $(SECTIONS)

lab:
	@sh tests/lab/setup.sh "$$DIR"

figures: all
	python3 docs/tools/refresh.py

install: ROOT = $(call with_home,$(DESTDIR)$(PREFIX)/)
install: all
	mkdir -p "$(ROOT)bin" "$(ROOT)share/mnist"
	install -m 755 $(PROGRAM) "$(ROOT)bin"
	cp -R data/mnist data/models "$(ROOT)share/mnist"

clean:
	rm -rf build $(PROGRAM)

.PHONY: all compiler program test lab bench figures install clean
-include $(OBJECTS:.o=.d)
