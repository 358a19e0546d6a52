import DragDrop
import Foundation
import Posix
import TestSupport
import Testing

/// A home, a session bus and a display, and the programs on them. All end with the test.
@MainActor
final class Desktop {
  static let salonFrame = Rect(x: 560, y: 0, width: 840, height: 800)
  static let otherFrame = Rect(x: 0, y: 0, width: 540, height: 600)

  static let preferences = ".local/share/salon/preferences.json"

  /// Most tests want the whole window for the grid.
  static func settings(_ others: String? = nil, showsSidebar: Bool = false) -> String {
    #"{\#(others.map { $0 + "," } ?? "")"window":{"showsSidebar":\#(showsSidebar)}}"#
  }

  var salon: SalonCommand
  /// Where pictures are looked for. The sidebar's covers and the shelf have their colours too.
  var gridFrame = salonFrame
  let display: any Display
  let busAddress: String
  private(set) var window: Program?
  private var programs: [Program] = []
  private var pointer = Point(x: 0, y: 0)

  var home: Scratch { salon.home }

  /// `prepare` runs before the bus and the display start.
  init(
    _ backend: Backend = .x11, hasPortals: Bool = false,
    prepare: (inout SalonCommand) throws -> Void = { _ in }
  ) async throws {
    salon = try SalonCommand()
    try prepare(&salon)
    try salon.home.write(Self.preferences, Self.settings().utf8)
    try FileSystem.makeDirectories(salon.home["run"])
    try salon.home.write(".config/user-dirs.dirs", "XDG_DOCUMENTS_DIR=\"$HOME/printed\"\n".utf8)
    // Flatpak shows the document portal's files only at the usual place.
    let isWhole = hasPortals || !Backend.usual.contains(backend)
    salon.environment.merge([
      "XDG_RUNTIME_DIR": isWhole ? "/run/user/\(getuid())" : salon.home["run"].description,
      "ADW_DISABLE_PORTAL": "1",
    ]) { $1 }
    if !isWhole {
      salon.environment.merge(["GTK_USE_PORTAL": "0", "GDK_DEBUG": "no-portals"]) { $1 }
    }
    let bus = try Program(
      "dbus-daemon", ["--session", "--nofork", "--print-address"],
      environment: salon.environment.filter { $0.key != "G_DEBUG" })
    busAddress = try await eventually("the session bus") {
      try bus.output().firstMatch(of: /(.+)\n/).map { String($0.1) }
    }
    salon.environment["DBUS_SESSION_BUS_ADDRESS"] = busAddress
    // GNOME Shell and Flatpak want a system bus, and any will do.
    if isWhole { salon.environment["DBUS_SYSTEM_BUS_ADDRESS"] = busAddress }
    programs = [bus]
    display =
      switch backend {
      case .x11: try await X11Display(environment: salon.environment)
      case .wayland: try await WaylandDisplay(environment: salon.environment)
      case .gnome: try await GnomeDisplay(environment: salon.environment)
      case .kwin: try await KWinDisplay(environment: salon.environment)
      }
    salon.environment.merge(display.environment) { $1 }
    let variables = display.environment.map { "'\($0)': '\($1)'" }.joined(separator: ", ")
    try Bus(address: busAddress).call(
      "org.freedesktop.DBus", "/org/freedesktop/DBus", "org.freedesktop.DBus",
      "UpdateActivationEnvironment", "({\(variables)},)")
  }

  @discardableResult
  func launch(_ name: String, _ arguments: [String], input: [UInt8] = []) throws -> Program {
    // Other programs' criticals are not ours to mend.
    let program = try Program(
      name, arguments, environment: salon.environment.filter { $0.key != "G_DEBUG" }, input: input)
    programs.append(program)
    return program
  }

  func openSalon(_ arguments: String...) async throws {
    // With this, GObject warns of deprecated properties and signals.
    var strict = salon
    strict.environment["G_ENABLE_DIAGNOSTIC"] = "1"
    window = try strict.start(arguments)
    try await display.place("Salon$", at: Self.salonFrame)
  }

  /// Quits as a user would, and expects a clean exit with no warning from GTK.
  func quitSalon() async throws {
    window?.send(SIGTERM)
    try await expectCleanExit()
  }

  func expectCleanExit() async throws {
    let outcome = try #require(await window?.finish())
    // GDK warns about sway 1.7 whenever a tooltip shows, and GTK about any widget that is hidden while pressed.
    // The file chooser warns about the document portal's mount.
    let complaint =
      /(Gtk|Gdk|GLib|Adwaita)\S*-(WARNING|CRITICAL)(?!.*(Compositor doesn't support|Broken accounting|Failed to measure available))/
    #expect(outcome.status == 0 && !outcome.errors.contains(complaint), "\(outcome.errors)")
  }

  /// Stops Salon until the time is over or the task is cancelled. It must end by itself, since a
  /// window that has grabbed the X server holds up the pointer too.
  @discardableResult
  func stall(milliseconds: Int) -> Task<Void, any Error> {
    window?.send(SIGSTOP)
    return Task { [window] in
      defer { window?.send(SIGCONT) }
      try await Task.sleep(for: .milliseconds(milliseconds))
    }
  }

  // MARK: The pointer

  func move(to point: Point, pause: Int = 40) async throws {
    pointer = point
    try await display.move(to: point)
    try await Task.sleep(for: .milliseconds(pause))
  }

  func click(_ point: Point, button: Int = 1) async throws {
    try await move(to: point, pause: 80)
    try await display.button(button, isDown: true)
    try await Task.sleep(for: .milliseconds(50))
    try await display.button(button, isDown: false)
    try await Task.sleep(for: .milliseconds(150))
  }

  /// Presses, and crosses the drag threshold at the pace that every toolkit accepts.
  func pickUp(at start: Point) async throws {
    try await move(to: start, pause: 150)
    try await display.button(1, isDown: true)
    try await Task.sleep(for: .milliseconds(200))
    for step in [4.0, 10, 18, 28] {
      try await move(to: Point(x: start.x + step, y: start.y + step / 2), pause: 50)
    }
    try catchUp()
    try await Task.sleep(for: .milliseconds(200))
  }

  func carry(to end: Point) async throws {
    let start = pointer
    for step in 1...6 { try await move(to: start.moved(to: end, by: Double(step) / 6)) }
    try await move(to: Point(x: end.x + 3, y: end.y + 3), pause: 150)
    try catchUp()
    try await move(to: end, pause: 250)
  }

  func letGo() async throws {
    try await display.button(1, isDown: false)
  }

  func drag(from start: Point, to end: Point) async throws {
    try await pickUp(at: start)
    try await carry(to: end)
    try await letGo()
  }

  /// Another application answers a drag in its own time, so the pointer stirs over it for a while.
  func dragOut(from start: Point, to end: Point) async throws {
    try await pickUp(at: start)
    try await carry(to: end)
    try await carry(to: Point(x: end.x + 8, y: end.y + 8))
    try await letGo()
  }

  // MARK: Looking

  /// Waits for something. If it never comes, a screenshot is kept.
  @discardableResult
  func wait<Value>(for what: @autoclosure () -> String, _ probe: () async throws -> Value?)
    async throws -> Value
  {
    do {
      return try await eventually(what(), probe)
    } catch let error as TimedOut {
      let path = try await display.screenshot().save(
        as: "failure-\(Test.current?.name.prefix(30) ?? "")")
      throw TimedOut(
        description: "\(error); see \(path). Salon said: \(try window?.errors() ?? "")")
    }
  }

  /// Waits for something that stays the same for several frames, so that one late frame of an
  /// animation does not pass for its end.
  @discardableResult
  func waitUntilSteady<Value: Equatable>(
    _ what: @autoclosure () -> String, _ probe: () async throws -> Value?
  )
    async throws -> Value
  {
    var last: Value?
    var since = ContinuousClock.now
    return try await wait(for: what()) {
      let asked = ContinuousClock.now
      let value = try await probe()
      if value != last {
        last = value
        since = .now
      }
      return asked >= since + .milliseconds(120) ? value : nil
    }
  }

  /// Presses keys that open a window, or a dialog inside this one, and waits until that has the keyboard. X11 only.
  func openWindow(by keys: String) async throws {
    try await openWindow(named: keys) { try await display.press(keys) }
  }

  func openWindow(named name: String, by action: () async throws -> Void) async throws {
    let before = try await x11.focusedWindow()
    try await action()
    try await wait(for: "the window of \(name)") {
      if try await !["", before].contains(x11.focusedWindow()) { return true }
      guard try hasInnerDialog() else { return false }
      // It takes the keyboard two frames after it has appeared.
      try await Task.sleep(for: .milliseconds(300))
      return true
    }
  }

  private func hasInnerDialog() throws -> Bool {
    let all = try controls()
    let hasDialog = all.contains { ["dialog", "alert", "alert dialog"].contains($0.role) }
    return hasDialog && all.contains(where: \.isFocused)
  }

  /// Waits until the screen shows something.
  @discardableResult
  func see<Value>(_ what: String, _ probe: (Screenshot) throws -> Value?) async throws -> Value {
    try await wait(for: what) { try await probe(display.screenshot()) }
  }

  /// Keeps a screenshot in `.build/screenshots`, for people to look at.
  func record(_ name: String) async throws {
    _ = try await display.screenshot().save(as: name)
  }
}
