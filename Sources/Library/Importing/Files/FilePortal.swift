import CGio
import GLibBridge
import Posix
import Scheduling

/// The desktop portal through which sandboxed applications hand over files.
package enum FilePortal {
  private static let timeoutMilliseconds: Int32 = 5000

  @Sendable
  package static func files(forKey key: String) async throws -> [FilePath] {
    try await BlockingQueue.files.run(priority: .visible) { cancellation in
      let bus: OpaquePointer = try GLibError.require {
        g_bus_get_sync(G_BUS_TYPE_SESSION, Cancellable(cancellation).pointer, $0)
      }
      defer { g_object_unref(UnsafeMutableRawPointer(bus)) }
      let option: OpaquePointer? = g_variant_type_new("{sv}")
      defer { g_variant_type_free(option) }
      let noOptions: OpaquePointer? = g_variant_new_array(option, nil, 0)
      let arguments: OpaquePointer? = g_variant_new_tuple(
        [g_variant_new_string(key), noOptions], 2)
      let reply: OpaquePointer = try GLibError.require {
        g_dbus_connection_call_sync(
          bus, "org.freedesktop.portal.Documents", "/org/freedesktop/portal/documents",
          "org.freedesktop.portal.FileTransfer", "RetrieveFiles", arguments, nil,
          SALON_DBUS_CALL_DEFAULT, timeoutMilliseconds, Cancellable(cancellation).pointer, $0)
      }
      defer { g_variant_unref(reply) }
      guard String(cString: g_variant_get_type_string(reply)) == "(as)" else {
        throw OfferError.portalFailed(message: String(cString: g_variant_get_type_string(reply)))
      }
      let list: OpaquePointer? = g_variant_get_child_value(reply, 0)
      defer { g_variant_unref(list) }
      var count: gsize = 0
      let paths: UnsafeMutablePointer<UnsafePointer<CChar>?>? = g_variant_get_strv(list, &count)
      defer { g_free(paths) }
      return UnsafeBufferPointer(start: paths, count: Int(count)).compactMap {
        $0.map(FilePath.init(cString:))
      }
    }
  }
}
