import CGio
import Posix
import Scheduling

/// The desktop's file manager, by the D-Bus interface that most of them have.
package enum FileManagerService {
  private static let name: String = "org.freedesktop.FileManager1"
  private static let timeoutSeconds: Int32 = 10

  /// Blocks. Opens a file's folder with the file selected. Throws if no file manager answers.
  package static func reveal(_ path: FilePath, cancellation: Cancellation) throws {
    let cancellable = Cancellable(cancellation)
    let bus = Ref(
      taking: try GLibError.require { g_bus_get_sync(G_BUS_TYPE_SESSION, cancellable.pointer, $0) })
    let arguments = Variant(tuple: [Variant([path.uri]), Variant("")])
    let answer = try withExtendedLifetime((bus, arguments)) {
      try GLibError.require {
        g_dbus_connection_call_sync(
          bus.opaque, name, "/org/freedesktop/FileManager1", name, "ShowItems", arguments.pointer,
          nil,
          SALON_DBUS_CALL_DEFAULT, timeoutSeconds * 1000, cancellable.pointer, $0)
      }
    }
    g_variant_unref(answer)
  }
}
