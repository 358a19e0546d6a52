import CGio
import Posix

/// The D-Bus side of a search provider for GNOME Shell.
package enum ShellSearchBus {
  /// How the Shell shows one result.
  package struct Entry {
    let fields: [String: String]

    package init(id: String, name: String, description: String, icon: FilePath?) {
      var fields = ["id": id, "name": name, "description": description]
      fields["gicon"] = icon?.uri
      self.fields = fields
    }
  }

  /// A question of the Shell's. It must be answered once, in the way that its `kind` says.
  package struct Call: @unchecked Sendable {
    package enum Kind: Sendable {
      /// Answered with IDs.
      case search(terms: [String])
      /// Answered with entries.
      case describe(ids: [String])
      /// Answered with nothing, like the next.
      case openResult(id: String, timestamp: UInt32)
      case openSearch(terms: [String], timestamp: UInt32)
    }

    package let kind: Kind
    fileprivate let invocation: OpaquePointer?

    package func answer(ids: [String]) {
      answer(with: [Variant(ids)])
    }

    package func answer(entries: [Entry]) {
      answer(with: [Variant(records: entries.map(\.fields))])
    }

    /// Blocks until the answer has been sent, so that the process may end.
    package func answer() throws {
      let bus = g_dbus_method_invocation_get_connection(invocation)
      answer(with: [])
      _ = try GLibError.check { g_dbus_connection_flush_sync(bus, nil, $0) }
    }

    private func answer(with values: [Variant]) {
      let tuple = Variant(tuple: values)
      withExtendedLifetime(tuple) {
        g_dbus_method_invocation_return_value(invocation, tuple.pointer)
      }
    }
  }

  private final class Receiver: Sendable {
    let receive: @Sendable (Call) -> Void

    init(_ receive: @escaping @Sendable (Call) -> Void) {
      self.receive = receive
    }
  }

  private static let interface: String = """
    <node><interface name="org.gnome.Shell.SearchProvider2">
      <method name="GetInitialResultSet"><arg type="as"/><arg type="as" direction="out"/></method>
      <method name="GetSubsearchResultSet">
        <arg type="as"/><arg type="as"/><arg type="as" direction="out"/>
      </method>
      <method name="GetResultMetas"><arg type="as"/><arg type="aa{sv}" direction="out"/></method>
      <method name="ActivateResult"><arg type="s"/><arg type="as"/><arg type="u"/></method>
      <method name="LaunchSearch"><arg type="as"/><arg type="u"/></method>
    </interface></node>
    """

  /// Takes a name on the session bus, and passes on the calls for as long as the process runs. It blocks,
  /// and returns only by throwing. The object's path is the name with slashes.
  package static func serve(as name: String, receive: @escaping @Sendable (Call) -> Void) throws {
    let bus = try GLibError.require { g_bus_get_sync(G_BUS_TYPE_SESSION, nil, $0) }
    let node = try GLibError.require { g_dbus_node_info_new_for_xml(interface, $0) }
    var table = GDBusInterfaceVTable()
    table.method_call = { _, _, _, _, method, arguments, invocation, receiver in
      guard let method, let receiver else { return }
      let kind = ShellSearchBus.kind(
        of: String(cString: method), Variant(taking: g_variant_ref(arguments)))
      Unmanaged<Receiver>.fromOpaque(receiver).takeUnretainedValue().receive(
        Call(kind: kind, invocation: invocation))
    }
    let path = "/" + name.split(separator: ".").joined(separator: "/")
    let receiver = Unmanaged.passRetained(Receiver(receive)).toOpaque()
    _ = try GLibError.check {
      Int32(
        g_dbus_connection_register_object(
          bus, path, node.pointee.interfaces.pointee, &table, receiver, nil, $0))
    }
    g_bus_own_name_on_connection(bus, name, SALON_OWN_NAME_DEFAULT, nil, nil, nil, nil)
    g_main_loop_run(g_main_loop_new(nil, 0))
  }

  /// GLib has checked the method and its arguments against the interface.
  private static func kind(of method: String, _ arguments: Variant) -> Call.Kind {
    func texts(_ index: Int) -> [String] { arguments.child(index).children.map(\.text) }
    return switch method {
    case "GetResultMetas": .describe(ids: texts(0))
    case "ActivateResult":
      .openResult(id: arguments.child(0).text, timestamp: arguments.child(2).number)
    case "LaunchSearch": .openSearch(terms: texts(0), timestamp: arguments.child(1).number)
    case "GetSubsearchResultSet": .search(terms: texts(1))
    default: .search(terms: texts(0))
    }
  }
}
