SWIFT_FILES := Package.swift Data Sources Tests
C_FILES := $(shell find Sources Tests -name '*.[ch]' -o -name '*.cpp')
PYTHON_FILES := $(shell find Data Tests -name '*.py')
PACKAGES := Data/packaging/install-packages
PREFIX ?= /usr/local
ID := app.salon.Gallery
LANGUAGES := $(basename $(notdir $(wildcard Data/translations/*.po)))
ISOLATED := Tests/loopback-only
BENCH_FOLDER ?= .build/bench

MODEL_FOLDER ?= .build/model
HELPERS := salon-decoder salon-video salon-lettering salon-model
ANALYSIS_TESTS := AnalysisTests|SubjectStoryTests|DuplicateStoryTests

# What is installed, under the prefix.
SHARED := share/applications/$(ID).desktop share/metainfo/$(ID).metainfo.xml share/mime/packages/$(ID).xml \
  share/icons/hicolor/scalable/apps/$(ID).svg share/icons/hicolor/symbolic/apps/$(ID)-symbolic.svg \
  $(patsubst Data/icons/symbolic/%,share/icons/hicolor/scalable/%,$(wildcard Data/icons/symbolic/actions/*)) \
  share/man/man1/salon.1 share/bash-completion/completions/salon \
  $(LANGUAGES:%=share/locale/%/LC_MESSAGES/salon.mo)

.PHONY: build run install uninstall deb test test-apps test-desktops test-install test-new-gtk stress \
  test-samples test-codecs test-model fuzz sanitize bench recording translations lint format clean

## A release build, in .build/release/salon.
build:
	@$(PACKAGES) build
	swift build -c release --static-swift-stdlib
	@Data/packaging/lay-out .build/release/../share

run: build
	.build/release/salon $(ARGS)

## Under sudo there may be no Swift on the path, and then it takes what `make` has built.
install:
	@if command -v swift >/dev/null || ! test -x .build/release/salon; then $(MAKE) build; fi
	install -Dsm755 .build/release/salon "$(DESTDIR)$(PREFIX)/bin/salon"
	for helper in $(HELPERS); do \
	  install -Dsm755 .build/release/$$helper "$(DESTDIR)$(PREFIX)/libexec/salon/$$helper" || exit; done
	@for file in $(SHARED); do install -Dm644 .build/release/../$$file "$(DESTDIR)$(PREFIX)/$$file" || exit; done
	@test -n "$(DESTDIR)" || Data/packaging/refresh-desktop "$(PREFIX)"

## The library stays.
uninstall:
	for file in bin/salon $(HELPERS:%=libexec/salon/%) $(SHARED); do \
	  rm -f "$(DESTDIR)$(PREFIX)/$$file"; done
	test ! -d "$(DESTDIR)$(PREFIX)/libexec/salon" || rmdir "$(DESTDIR)$(PREFIX)/libexec/salon"
	@test -n "$(DESTDIR)" || Data/packaging/refresh-desktop "$(PREFIX)"

deb: build
	@$(PACKAGES) deb
	Data/packaging/make-deb
	lintian --fail-on error .build/salon_*.deb

## Every test that needs no browser. FILTER=Pattern runs some of them.
## The end-to-end tests run alone, so that a busy machine does not upset their pointer. So do those of
## the analysis, whose helpers would starve at the lowest priority.
test:
	@$(PACKAGES) build test
	swift build --build-tests
	@Data/packaging/lay-out .build/debug/../share
ifdef FILTER
	$(ISOLATED) swift test --skip-build --no-parallel --filter '$(FILTER)'
else
	$(ISOLATED) swift test --skip-build --skip 'EndToEnd|ReliabilityTests|$(ANALYSIS_TESTS)'
	$(ISOLATED) swift test --skip-build --no-parallel --filter '$(ANALYSIS_TESTS)'
	$(ISOLATED) swift test --skip-build --filter ReliabilityTests
	$(ISOLATED) swift test --skip-build --no-parallel --filter EndToEnd
endif

## Drags from real browsers and more file managers.
test-apps:
	@$(PACKAGES) build test apps
	swift build --build-tests
	@Data/packaging/lay-out .build/debug/../share
	SALON_TEST_APPS=1 $(ISOLATED) --required swift test --skip-build --no-parallel \
	  --filter '$(or $(FILTER),RealApplications)'

## Drags and touch under GNOME Shell and KWin, in a Debian 13 root that is kept. Needs root.
## DESKTOPS=gnome or DESKTOPS=kwin runs one of them.
test-desktops:
	@$(PACKAGES) install
	Tests/Desktops/run '$(or $(FILTER),OnDesktops)'

## The package in a clean Debian root, an installed clone, `DragDrop` by URL, and a bare system. Needs root.
test-install: deb
	@$(PACKAGES) test install
	swift build --build-tests
	Tests/Installation/prove $(PARTS)

## The end-to-end tests on a window that is built and run with conda-forge's GTK. Needs micromamba.
test-new-gtk:
	@$(PACKAGES) build test
	swift build --build-tests
	Tests/Installation/new-gtk '$(or $(FILTER),EndToEnd)'

## Compares the thumbnails of a folder of public pictures, SALON_SAMPLES, with other decoders' pixels.
test-samples: build
	@$(PACKAGES) samples
	Tests/Samples/compare.py .build/release/salon "$(SALON_SAMPLES)"

## Downloads the real search model to MODEL_FOLDER, and checks it. SALON_DESCRIBED names a folder of
## labelled photographs, without which only drawings are tried.
test-model: build
	@$(PACKAGES) test model
	.build/release/salon --library .build/model-library index --download --model $(MODEL_FOLDER)
	$(ISOLATED) Tests/Model/evaluate.py .build/release $(MODEL_FOLDER) $(SALON_DESCRIBED)
	.build/release/salon-bench subjects $(MODEL_FOLDER)

## The decoders' tests on decoders that are built and run with conda-forge's codecs. Needs micromamba.
test-codecs:
	@$(PACKAGES) build test
	swift build --build-tests
	Tests/Installation/new-codecs '$(or $(FILTER),ImagingTests)'

## Salon's own parsers under libFuzzer, for ten minutes each, or SECONDS. PARSERS="lists queries" runs some.
fuzz:
	@$(PACKAGES) build
	Tests/Fuzz/run $(or $(SECONDS),600) $(PARSERS)

## The reliability tests at full length, on an optimized build. About an hour.
stress:
	@$(PACKAGES) build test
	swift build -c release --build-tests -Xswiftc -enable-testing --scratch-path .build/stress
	SALON_STRESS=1 $(ISOLATED) swift test -c release --skip-build --scratch-path .build/stress \
	  --no-parallel --filter '$(or $(FILTER),ReliabilityTests|LongUse|RandomUse|DisplacedLibrary)'

## The window, the decoders and their C under AddressSanitizer. GTK keeps its own memory to the end,
## so leaks are not reported, and a sanitized decoder has no memory limit to test.
sanitize:
	@$(PACKAGES) build test
	swift build --build-tests --sanitize=address --scratch-path .build/sanitize
	@Data/packaging/lay-out .build/sanitize/debug/../share
	ASAN_OPTIONS=detect_leaks=0 $(ISOLATED) swift test --skip-build --scratch-path .build/sanitize \
	  --no-parallel --filter '$(or $(FILTER),EndToEnd|ImagingTests)' --skip aDecoderIsConfined

## PARTS="photos reopen import large answers looking exports" runs some of the comparisons alone.
## PARTS=analysis SALON_MODEL=FOLDER watches the window while that model is at work.
## PARTS=beside BESIDE=FOLDER compares with the build whose programs are in that folder.
bench: build
	@$(PACKAGES) test bench
	$(ISOLATED) --required Tests/Benchmarks/Desktop/compare.py .build/release $(BENCH_FOLDER) $(PARTS)
ifndef PARTS
	.build/release/salon-bench
endif

## The README's recording of a real drag.
recording: build
	@$(PACKAGES) test bench
	$(ISOLATED) --required Tests/Benchmarks/Desktop/record.py .build/release/salon docs/drag.gif

## Brings new messages into the catalogs. For a new language, copy one and empty it.
translations:
	@for language in $(LANGUAGES); do Data/translations/extract.py | \
	  msgmerge --quiet --no-location --no-wrap --update --backup=none Data/translations/$$language.po - || exit; done

lint:
	@$(PACKAGES) lint
	Data/packaging/validate
	swift format lint --strict --parallel --recursive $(SWIFT_FILES)
	@clang-format --dry-run --Werror $(C_FILES)
	/usr/bin/python3 -m flake8 --max-line-length 110 $(PYTHON_FILES)
	/usr/bin/python3 -m mypy --strict --cache-dir .build/mypy Data/translations/extract.py
	/usr/bin/python3 -m mypy --strict --cache-dir .build/mypy --ignore-missing-imports Tests/Samples/compare.py \
	  Tests/Model/evaluate.py Tests/Model/tiny_model.py

format:
	@$(PACKAGES) lint
	swift format --in-place --parallel --recursive $(SWIFT_FILES)
	@clang-format -i $(C_FILES)

clean:
	rm -rf .build
