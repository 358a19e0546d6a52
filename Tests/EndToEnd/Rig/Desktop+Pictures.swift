import DragDrop
import Posix
import TestSupport
import Testing

/// Test pictures are flat colours named by a letter, so a screenshot tells their order.
extension Desktop {
  nonisolated static let colors: [Character: UInt32] = [
    "A": 0xE02020, "B": 0x20A020, "C": 0x8020C0, "D": 0xE0A000, "E": 0x00B0B0, "F": 0xE040A0,
    "P": 0x804000, "Q": 0x004060,
  ]
  static let emptySpace = Point(x: 1200, y: 640)

  /// The part of the window that is beside the filmstrip.
  static let viewerFrame = Rect(x: 704, y: 0, width: 696, height: 800)

  nonisolated static func picture(_ title: Character) -> [UInt8] {
    Pictures.png(colors[title] ?? 0, width: 400, height: 300)
  }

  /// Salon, open on a gallery of these pictures.
  static func showing(
    _ titles: String, on backend: Backend = .x11, preferences: String? = nil,
    showsSidebar: Bool = false
  )
    async throws -> Desktop
  {
    let desktop = try await Desktop(backend)
    if !titles.isEmpty { try await desktop.add(titles) }
    try desktop.home.write(Self.preferences, settings(preferences, showsSidebar: showsSidebar).utf8)
    if showsSidebar { desktop.gridFrame = Rect(x: 784, y: 0, width: 616, height: 600) }
    try await desktop.openSalon()
    try await desktop.expect(titles)
    return desktop
  }

  func add(_ titles: String) async throws {
    try await salon.start(["add", "Gallery 1"] + files(titles, in: "seed").map(\.description))
      .finish()
  }

  @discardableResult
  func files(_ titles: String, in folder: String) throws -> [FilePath] {
    try titles.map { try home.write("\(folder)/\($0).png", Self.picture($0)) }
  }

  /// The pictures on screen, in reading order.
  func cells(in screenshot: Screenshot, window: Rect? = nil) -> [(
    title: Character, frame: Rect
  )] {
    let boxes = screenshot.boxes(of: Array(Self.colors.values), in: window ?? gridFrame)
    return Self.colors.compactMap { title, color in boxes[color].map { (title, $0) } }
      .filter { $0.1.width > 50 && $0.1.height > 50 }
      .sorted { abs($0.1.center.y - $1.1.center.y) < 30 ? $0.1.x < $1.1.x : $0.1.y < $1.1.y }
  }

  /// Waits until the screen shows these pictures in this order, and they have stopped moving.
  @discardableResult
  func see(order: String, window: Rect? = nil) async throws -> [Character: Rect] {
    try await waitUntilSteady("the order \(order)") {
      let cells = try await cells(in: display.screenshot(), window: window)
      return String(cells.map(\.title)) == order ? Dictionary(uniqueKeysWithValues: cells) : nil
    }
  }

  /// Waits until the library and the screen both have this order.
  func expect(_ order: String, in gallery: String = "Gallery 1") async throws {
    try await expectSaved(order, in: gallery)
    try await see(order: order)
  }

  func expectSaved(_ order: String, in gallery: String = "Gallery 1") async throws {
    var saved = ""
    try await wait(for: "\(order) in the library, but \(saved)") {
      do {
        saved = try await salon.pictures(gallery).map { $0.state == "ready" ? $0.title : "?" }
          .joined()
      } catch let failure as Program.Failed {
        saved = failure.description
      }
      return saved == order
    }
  }

  func center(_ title: Character) async throws -> Point {
    try await waitUntilSteady("picture \(title)") {
      try await cells(in: display.screenshot()).first { $0.title == title }?.frame
    }.center
  }

  /// Opens Thunar on a folder, with everything selected. Returns where its first name is.
  @discardableResult
  func openThunar(on folder: String) async throws -> Point {
    try FileSystem.makeDirectories(home[folder])
    try launch("thunar", ["\(home[folder])"])
    try await display.place("^\(folder)", at: Self.otherFrame)
    guard try !FileSystem.entries(of: home[folder]).isEmpty else { return Self.otherFrame.center }
    // Thunar paints its selection in the theme's blue.
    let selected = try await wait(for: "Thunar's files") {
      try await move(to: Point(x: 490, y: 450), pause: 100)
      try await display.button(1, isDown: true)
      try await carry(to: Point(x: 190, y: 100))
      try await letGo()
      try await Task.sleep(for: .milliseconds(300))
      return try await display.screenshot().boxes(
        of: [0x3584E4], in: Rect(x: 176, y: 96, width: 340, height: 300))[0x3584E4]
    }
    return Point(x: selected.x + 14, y: selected.maxY - 5)
  }

  /// Opens the tests' own drag source and drop target, at `otherFrame`.
  @discardableResult
  func openPeer(_ arguments: [String] = []) async throws -> Program {
    let peer = try launch(Project.program("salon-peer").description, arguments)
    try await display.place("^peer", at: Self.otherFrame)
    return peer
  }

  /// Waits until a program has printed this many lines.
  func lines(from program: Program, count: Int) async throws -> [String] {
    try await wait(for: "\(count) lines from another program") {
      let lines = try program.output().split(separator: "\n").map(String.init)
      return lines.count >= count ? lines : nil
    }
  }

  func expectSelected(_ titles: String) async throws {
    try await wait(for: "\(titles) selected") {
      try controls().filter { $0.isSelected && $0.name.count == 1 }.map(\.name).sorted().joined()
        == titles
    }
  }

  func expectFocus(on name: String) async throws {
    var focused: [String] = []
    try await waitUntilSteady("the focus on \(name), but \(focused)") {
      focused = try controls().filter(\.isFocused).map(\.name)
      return focused == [name] ? true : nil
    }
  }

  /// Waits until a folder holds exactly these pictures, under their names and byte for byte.
  func expectFiles(_ titles: String, in folder: String) async throws {
    let expected = Dictionary(uniqueKeysWithValues: titles.map { ("\($0).png", Self.picture($0)) })
    var found: [String: [UInt8]] = [:]
    try await wait(for: "\(titles) in \(folder), but \(found.keys)") {
      found = [:]
      for file in try FileSystem.entries(of: home[folder]) {
        found[file.name] = try FileSystem.contents(of: file)
      }
      return found == expected
    }
  }

  var x11: X11Display {
    get throws { try #require(display as? X11Display) }
  }
}
