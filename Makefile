SWIFT_FILES := Package.swift Data Sources Tests
C_FILES := $(shell find Sources Tests -name '*.[ch]' -o -name '*.cpp')
PYTHON_FILES := $(shell find Data Tests -name '*.py')
PACKAGES := Data/packaging/install-packages
PREFIX ?= /usr/local
ID := app.salon.Gallery
LANGUAGES := $(basename $(notdir $(wildcard Data/translations/*.po)))
IN_DEBIAN := Data/packaging/in-debian
ISOLATED := Tests/loopback-only
QUIETLY := @Tests/quietly
# Without --quiet, SwiftPM warns at length of the flags in GTK's pkg-config files that it leaves out.
BUILD := @echo "Building, which takes some minutes the first time" && swift build --quiet
TEST := swift test --skip-build
BENCH_FOLDER ?= .build/bench

MODEL_FOLDER ?= .build/model
HELPERS := salon-decoder salon-video salon-lettering salon-model
ANALYSIS_TESTS := AnalysisTests|SubjectStoryTests|DuplicateStoryTests

# What is installed, under the prefix.
SHARED := share/applications/$(ID).desktop share/metainfo/$(ID).metainfo.xml share/mime/packages/$(ID).xml \
  share/icons/hicolor/scalable/apps/$(ID).svg share/icons/hicolor/symbolic/apps/$(ID)-symbolic.svg \
  $(patsubst Data/icons/symbolic/%,share/icons/hicolor/scalable/%,$(wildcard Data/icons/symbolic/actions/*)) \
  share/gnome-shell/search-providers/$(ID)-search-provider.ini share/salon/manual.html share/man/man1/salon.1 \
  share/bash-completion/completions/salon share/zsh/site-functions/_salon share/fish/vendor_completions.d/salon.fish \
  $(LANGUAGES:%=share/locale/%/LC_MESSAGES/salon.mo)
SERVICE := $(ID).SearchProvider.service

.PHONY: build run install uninstall deb flatpak test test-apps test-desktops test-flatpak test-install \
  test-new-gtk stress test-samples test-codecs test-model fuzz sanitize bench recording screenshots translations \
  lint format clean

## A release build, in .build/release/salon. It is linked by the toolchain's lld, since Debian 13's ld leaves the
## program's constants writable.
build:
	@$(PACKAGES) build codecs
	$(BUILD) -c release --static-swift-stdlib -Xswiftc -use-ld=lld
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
	@sed 's|@PREFIX@|$(PREFIX)|' Data/desktop/$(SERVICE) | \
	  install -Dm644 /dev/stdin "$(DESTDIR)$(PREFIX)/share/dbus-1/services/$(SERVICE)"
	@test -n "$(DESTDIR)" || Data/packaging/refresh-desktop "$(PREFIX)"

## The library stays.
uninstall:
	for file in bin/salon $(HELPERS:%=libexec/salon/%) $(SHARED) share/dbus-1/services/$(SERVICE); do \
	  rm -f "$(DESTDIR)$(PREFIX)/$$file"; done
	for folder in libexec/salon share/salon; do \
	  test ! -d "$(DESTDIR)$(PREFIX)/$$folder" || rmdir "$(DESTDIR)$(PREFIX)/$$folder"; done
	@test -n "$(DESTDIR)" || Data/packaging/refresh-desktop "$(PREFIX)"

## A package for this system's release. DEBIAN=12 or DEBIAN=13 builds one for that release, and needs root.
deb:
ifdef DEBIAN
	@$(IN_DEBIAN) $(DEBIAN) make deb
	@cp "$$(Data/packaging/root-of $(DEBIAN))"/build/salon_*.deb .build/
else
	@$(MAKE) --no-print-directory build
	@$(PACKAGES) deb
	@package=$$(Data/packaging/make-deb) && lintian --fail-on error "$$package"
endif

## A bundle on the GNOME runtime if Flathub is one of the user's remotes, and otherwise on a runtime that is made
## from Debian 13, which needs root. RUNTIME=gnome or RUNTIME=debian chooses.
flatpak: RUNTIME ?= $(if $(shell flatpak remotes --user --columns=name 2>/dev/null | grep -x flathub),gnome,debian)
flatpak:
	@$(PACKAGES) flatpak
	@if test $(RUNTIME) = gnome; then Data/flatpak/make-on-gnome; else \
	  $(MAKE) --no-print-directory deb DEBIAN=13 && \
	  Data/flatpak/make-on-debian "$$(ls -t .build/salon_*+deb13_*.deb | head -1)"; fi

## Every test that needs no browser. FILTER=Pattern runs some of them.
## The end-to-end tests run alone, so that a busy machine does not upset their pointer. So do those of
## the analysis, whose helpers would starve at the lowest priority.
test:
	@$(PACKAGES) build codecs test
	$(BUILD) --build-tests
	@Data/packaging/lay-out .build/debug/../share
ifdef FILTER
	$(QUIETLY) chosen $(ISOLATED) $(TEST) --no-parallel --filter '$(FILTER)'
else
	$(QUIETLY) unit $(ISOLATED) $(TEST) --skip 'EndToEnd|ReliabilityTests|$(ANALYSIS_TESTS)'
	$(QUIETLY) analysis $(ISOLATED) $(TEST) --no-parallel --filter '$(ANALYSIS_TESTS)'
	$(QUIETLY) reliability $(ISOLATED) $(TEST) --filter ReliabilityTests
	$(QUIETLY) end-to-end $(ISOLATED) $(TEST) --no-parallel --filter EndToEnd
endif

## Drags from real browsers and more file managers.
test-apps:
	@$(PACKAGES) build codecs test apps
	$(BUILD) --build-tests
	@Data/packaging/lay-out .build/debug/../share
	$(QUIETLY) apps env SALON_TEST_APPS=1 $(ISOLATED) --required $(TEST) --no-parallel \
	  --filter '$(or $(FILTER),RealApplications)'

## Drags, touch, the search provider and Orca under GNOME Shell and KWin, in a Debian 13 root. Needs root.
## DESKTOPS=gnome or DESKTOPS=kwin runs one of them.
test-desktops:
	@$(IN_DEBIAN) 13 env SALON_TEST_DESKTOPS='$(or $(DESKTOPS),gnome kwin)' \
	  Tests/Desktops/run '$(or $(FILTER),OnDesktops)'

## The bundle on the Debian 13 runtime, with real portals under GNOME Shell. Needs root.
test-flatpak:
	@$(MAKE) --no-print-directory flatpak RUNTIME=debian
	@cp .build/salon-runtime.flatpak .build/salon-debian13.flatpak "$$(Data/packaging/root-of 13)/build/"
	@$(IN_DEBIAN) 13 env SALON_TEST_FLATPAK=1 Tests/Desktops/run '$(or $(FILTER),FlatpakTests)'

## Both packages in clean roots, an installed clone, `DragDrop` by URL, and two bare systems. Needs root.
test-install:
	@$(PACKAGES) build codecs test install
	$(BUILD) --build-tests
	@Tests/Installation/prove $(PARTS)

## The end-to-end tests on a window that is built and run with conda-forge's GTK. Needs micromamba.
test-new-gtk:
	@$(PACKAGES) build codecs test
	$(BUILD) --build-tests
	@Tests/Installation/new-gtk '$(or $(FILTER),EndToEnd)'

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
	@$(PACKAGES) build codecs test
	$(BUILD) --build-tests
	Tests/Installation/new-codecs '$(or $(FILTER),ImagingTests)'

## Salon's own parsers under libFuzzer, for ten minutes each, or SECONDS. PARSERS="lists queries" runs some.
fuzz:
	@$(PACKAGES) build
	Tests/Fuzz/run $(or $(SECONDS),600) $(PARSERS)

## The reliability tests at full length, on an optimized build. About an hour.
stress:
	@$(PACKAGES) build codecs test
	$(BUILD) -c release --build-tests -Xswiftc -enable-testing --scratch-path .build/stress
	$(QUIETLY) stress env SALON_STRESS=1 $(ISOLATED) $(TEST) -c release --scratch-path .build/stress \
	  --no-parallel --filter '$(or $(FILTER),ReliabilityTests|LongUse|RandomUse|DisplacedLibrary)'

## The window, the decoders and their C under AddressSanitizer. GTK keeps its own memory to the end,
## so leaks are not reported, and a sanitized decoder has no memory limit to test. The default linker
## warns at length of the sanitizer's symbols.
sanitize:
	@$(PACKAGES) build codecs test
	$(BUILD) --build-tests --sanitize=address -Xswiftc -use-ld=lld --scratch-path .build/sanitize
	@Data/packaging/lay-out .build/sanitize/debug/../share
	$(QUIETLY) sanitize env ASAN_OPTIONS=detect_leaks=0 $(ISOLATED) $(TEST) --scratch-path .build/sanitize \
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

## The manual's screenshots. Their photographs come in a package of Debian 13, so on other systems it needs root.
screenshots:
ifeq ($(shell . /etc/os-release && echo $$VERSION_CODENAME),trixie)
	@$(MAKE) --no-print-directory build
	@$(PACKAGES) test screenshots
	$(ISOLATED) --required Tests/Benchmarks/Desktop/screenshots.py .build/release/salon docs/screenshots
else
	@$(IN_DEBIAN) 13 make screenshots
endif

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
	  Data/manual/build.py Tests/Model/evaluate.py Tests/Model/tiny_model.py

format:
	@$(PACKAGES) lint
	swift format --in-place --parallel --recursive $(SWIFT_FILES)
	@clang-format -i $(C_FILES)

clean:
	rm -rf .build
