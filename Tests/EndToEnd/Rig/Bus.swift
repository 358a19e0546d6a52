import CGio
import DragDrop
import GLibBridge

/// A D-Bus connection. Values go in and out in GVariant's text format.
final class Bus {
  let connection: OpaquePointer

  init(address: String) throws {
    // An authenticating client of a message bus.
    connection = try GLibError.require {
      g_dbus_connection_new_for_address_sync(
        address, GDBusConnectionFlags(rawValue: 9), nil, nil, $0)
    }
  }

  deinit {
    g_dbus_connection_close_sync(connection, nil, nil)
    g_object_unref(UnsafeMutableRawPointer(connection))
  }

  @discardableResult
  func call(
    _ name: String, _ path: String, _ interface: String, _ method: String,
    _ arguments: String = "()"
  ) throws -> String {
    let value = try GLibError.require { g_variant_parse(nil, arguments, nil, nil, $0) }
    defer { g_variant_unref(value) }
    let reply = try GLibError.require {
      g_dbus_connection_call_sync(
        connection, name, path, interface, method, value, nil, SALON_DBUS_CALL_DEFAULT, 20_000, nil,
        $0)
    }
    defer { g_variant_unref(reply) }
    return String(taking: g_variant_print(reply, 0)) ?? ""
  }
}

/// The tree of accessible objects.
extension Bus {
  fileprivate typealias Node = (String, String)

  fileprivate func property(_ name: String, of node: Node) throws -> String {
    let reply = try call(
      node.0, node.1, "org.freedesktop.DBus.Properties", "Get",
      "('org.a11y.atspi.Accessible', '\(name)')")
    return String(reply.dropFirst(3).dropLast(4))
  }

  fileprivate func children(of node: Node) throws -> [Node] {
    try call(node.0, node.1, "org.a11y.atspi.Accessible", "GetChildren").matches(
      of: /'(:[\d.]+)', '([^']+)'/
    ).map { (String($0.1), String($0.2)) }
  }

  fileprivate func applications(named name: String) throws -> [Node] {
    try children(of: ("org.a11y.atspi.Registry", "/org/a11y/atspi/accessible/root")).filter {
      do {
        return try property("Name", of: $0).lowercased() == name
      } catch let error as GLibError where error.domain == g_dbus_error_quark() {
        // The registry lists a program for a moment after it has ended.
        return false
      }
    }
  }
}

/// What assistive technology is told about one widget.
struct Control {
  let name: String
  /// In its window.
  let frame: Rect
  let isSelected: Bool
  let isFocused: Bool
  let role: String
  let description: String
}

extension Desktop {
  private func accessibilityBus() throws -> Bus {
    let answer = try Bus(address: busAddress).call(
      "org.a11y.Bus", "/org/a11y/bus", "org.a11y.Bus", "GetAddress")
    return try Bus(address: String(answer.dropFirst(2).dropLast(3)))
  }

  /// Returns once every GTK program's main loop has run, so that a stalled one has seen the input so far.
  func catchUp() throws {
    _ = try accessibilityBus().applications(named: "salon")
  }

  /// Everything that Salon shows to assistive technology.
  func controls() throws -> [Control] {
    let bus = try accessibilityBus()
    func ask(
      _ node: (String, String), _ method: String, of interface: String = "Accessible",
      _ arguments: String = "()"
    ) throws -> String {
      try bus.call(node.0, node.1, "org.a11y.atspi.\(interface)", method, arguments)
    }
    var slip = 0.0
    func describe(_ node: (String, String), isWindow: Bool) throws -> [Control] {
      do {
        let box = try ask(node, "GetExtents", of: "Component", "(uint32 1,)").matches(of: /-?\d+/)
          .compactMap { Double($0.0) }
        let states = try ask(node, "GetState").firstMatch(of: /\d+/).flatMap { Int($0.0) } ?? 0
        // GTK 4.22 leaves the paddings on the way out of a place, and puts the window at -5.
        if box[0] < 0, isWindow { slip = 11 }
        let control = Control(
          name: try bus.property("Name", of: node),
          frame: Rect(x: box[0] + slip, y: box[1] + slip, width: box[2], height: box[3]),
          isSelected: states >> 23 & 1 == 1, isFocused: states >> 12 & 1 == 1,
          role: String(try ask(node, "GetRoleName").dropFirst(2).dropLast(3)),
          description: try bus.property("Description", of: node))
        return try [control] + bus.children(of: node).flatMap { try describe($0, isWindow: false) }
      } catch let error as GLibError where error.domain == g_dbus_error_quark() {
        // It went away while the tree was being walked.
        return []
      }
    }
    return try bus.applications(named: "salon").flatMap(bus.children).flatMap {
      try describe($0, isWindow: true)
    }
  }

  /// Waits for a control, and gives its middle on screen.
  func locate(_ name: String) async throws -> Point {
    try await waitUntilSteady("a control named \(name)") {
      try controls().first { $0.name == name && $0.frame.width > 0 }?.frame
        .offset(x: Self.salonFrame.x, y: Self.salonFrame.y).center
    }
  }

  /// Items are not looked for by name, since GTK 4.22 tells none.
  func waitForMenu() async throws {
    try await wait(for: "a menu") {
      try controls().contains { $0.role == "menu item" && $0.frame.width > 0 }
    }
  }

  func hear(_ text: String) async throws {
    try await wait(for: "the words “\(text)”") {
      try controls().contains { $0.name.contains(text) }
    }
  }
}
