import DragDrop
import Foundation
import Posix
import TestSupport
import Testing

/// A seeded monkey at the real window, with GTK's criticals fatal.
@MainActor
struct RandomUseTests {
  /// Not those that open the desktop's own dialogs, or quit.
  static let keys = [
    "Left", "Right", "Up", "Down", "Home", "End", "Page_Down", "Page_Up", "shift+Right",
    "shift+Down", "space", "space", "Return",
    "Escape", "Escape", "Escape", "Delete", "ctrl+z", "ctrl+z", "ctrl+z", "ctrl+shift+z",
    "ctrl+plus", "ctrl+minus", "alt+Left",
    "alt+End", "ctrl+c", "ctrl+v", "F9", "F2", "F5", "c", "r", "i", "bracketright", "m", "g",
    "Insert", "BackSpace", "ctrl+s", "ctrl+f a", "Menu Escape",
    "F10 Escape", "ctrl+i ctrl+i",
  ]

  struct Usage {
    let megabytes: Int
    let descriptors: Int

    init(of process: pid_t) throws {
      let status = try String(contentsOfFile: "/proc/\(process)/status", encoding: .utf8)
      megabytes =
        try #require(status.firstMatch(of: /RssAnon:\s*(\d+)/).flatMap { Int($0.1) }) / 1024
      descriptors = try FileSystem.entries(of: FilePath("/proc/\(process)/fd")).count
    }
  }

  @Test func randomUseNeitherCrashesNorGrows() async throws {
    let desktop = try await Desktop()
    let files = try (0..<60).map { number in
      try desktop.home.write(
        "many/a\(number).png",
        Pictures.png(UInt32(number) * 0x04_0B11, width: 300 + number % 7 * 90, height: 450)
      ).description
    }
    for (name, part) in [("One", 0..<40), ("Two", 30..<60)] {
      try await desktop.salon.start(["add", name] + files[part]).finish()
    }
    try desktop.home.write(Desktop.preferences, Desktop.settings(showsSidebar: true).utf8)
    try await desktop.openSalon()
    let window = try #require(desktop.window)
    var random = Seeded(1)
    var actions = 0
    var usages = [Usage]()
    let parts = Stress.scale(1, to: 10)
    for _ in 0..<parts {
      let end = ContinuousClock.now + .seconds(60)
      // The short run counts its actions, so that every machine takes the same ones.
      while Stress.isOn ? ContinuousClock.now < end : actions < 80 {
        // Events that queue up behind a busy window reach widgets that have gone meanwhile.
        if random.below(10) == 0 { desktop.stall(milliseconds: 100 + random.below(500)) }
        try await act(on: desktop, files: files, random: &random)
        guard window.status == nil else {
          throw TimedOut(description: "it ended after \(actions) actions: \(try window.errors())")
        }
        actions += 1
      }
      // Measured at rest: out of the viewer, and after the decoders' five idle seconds.
      for _ in 0..<3 { try await desktop.display.press("Escape") }
      if Stress.isOn { try await Task.sleep(for: .seconds(6)) }
      usages.append(try Usage(of: window.id))
    }
    try await desktop.record("random-use")
    try await desktop.quitSalon()
    #expect(try await desktop.salon.run("check").status == 0)
    Stress.report(
      "\(actions) actions; each minute's MB \(usages.map(\.megabytes)), descriptors \(usages.map(\.descriptors))"
    )
    // The sanitizer holds on to freed memory. The first minutes fill the caches.
    guard Stress.isOn, desktop.salon.environment["ASAN_OPTIONS"] == nil else { return }
    let early = usages[3..<7]
    let late = usages[7...]
    #expect(late.map(\.megabytes).min() ?? 0 <= (early.map(\.megabytes).max() ?? 0) * 11 / 10)
    // GTK connects to a service or two when it first needs them.
    #expect(late.map(\.descriptors).min() ?? 0 <= usages[0].descriptors + 3)
  }

  func act(on desktop: Desktop, files: [String], random: inout Seeded) async throws {
    // Below the header bar, whose buttons close the window, and above the toasts' and the trash's buttons.
    func point() -> Point {
      Point(x: Double(570 + random.below(800)), y: Double(60 + random.below(640)))
    }
    switch random.below(20) {
    case 0..<6:
      try await desktop.move(to: point(), pause: 0)
      try await desktop.display.button(1, isDown: true)
      for _ in 0...1 + random.below(6) {
        try await desktop.move(to: point(), pause: random.below(50))
      }
      switch random.below(10) {
      case 0: try await desktop.display.press("Escape")
      case 1: try await desktop.display.press("space")
      case 2: try await desktop.move(to: Point(x: 1150, y: 22))
      case 3: try await desktop.move(to: Point(x: 200, y: 400))
      default: break
      }
      try await desktop.letGo()
    case 6..<9:
      try await desktop.move(to: point(), pause: 0)
      try await desktop.x11.xdotool(
        "click", "--repeat", "\(1 + random.below(2))", "--delay", "20",
        random.pick(["1", "1", "4", "5"]))
    case 9:
      try await desktop.salon.run("--gallery", random.pick(["One", "Two"]), random.pick(files))
    default:
      for key in random.pick(Self.keys).split(separator: " ") {
        try await desktop.display.press(String(key))
      }
    }
  }
}
