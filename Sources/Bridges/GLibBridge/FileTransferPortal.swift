import CGio
import Posix
import Scheduling

/// The D-Bus interface through which sandboxed applications hand over files.
package enum FileTransferPortal {
  /// Blocks. Exchanges the key that came in a drop or a paste for paths that this process can read.
  package static func retrieveFiles(key: String, timeoutSeconds: Int, cancellation: Cancellation)
    throws -> [FilePath]
  {
    let cancellable = Cancellable(cancellation)
    let bus = try GLibError.require { g_bus_get_sync(G_BUS_TYPE_SESSION, cancellable.pointer, $0) }
    defer { g_object_unref(UnsafeMutableRawPointer(bus)) }
    let optionType = g_variant_type_new("{sv}")
    defer { g_variant_type_free(optionType) }
    let replyType = g_variant_type_new("(as)")
    defer { g_variant_type_free(replyType) }
    let noOptions = g_variant_new_array(optionType, nil, 0)
    let arguments = g_variant_new_tuple([g_variant_new_string(key), noOptions], 2)
    let reply = try GLibError.require {
      g_dbus_connection_call_sync(
        bus, "org.freedesktop.portal.Documents", "/org/freedesktop/portal/documents",
        "org.freedesktop.portal.FileTransfer", "RetrieveFiles", arguments, replyType,
        SALON_DBUS_CALL_DEFAULT, Int32(timeoutSeconds * 1000), cancellable.pointer, $0)
    }
    defer { g_variant_unref(reply) }
    let list = g_variant_get_child_value(reply, 0)
    defer { g_variant_unref(list) }
    var count: gsize = 0
    let paths = g_variant_get_strv(list, &count)
    defer { g_free(paths) }
    return UnsafeBufferPointer(start: paths, count: Int(count)).compactMap {
      $0.map(FilePath.init(cString:))
    }
  }
}
