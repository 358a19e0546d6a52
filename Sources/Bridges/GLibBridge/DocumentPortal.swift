import CGio
import Posix
import Scheduling

/// The desktop's service through which sandboxed applications get and give files. Every call blocks.
package struct DocumentPortal {
  package static let busName: String = "org.freedesktop.portal.Documents"

  private static let timeoutSeconds: Int32 = 5
  /// A D-Bus message can carry only so many descriptors.
  private static let filesPerCall: Int = 16

  private let bus: Ref
  private let cancellable: Cancellable

  package init(cancellation: Cancellation) throws {
    let cancellable = Cancellable(cancellation)
    self.cancellable = cancellable
    bus = Ref(
      taking: try GLibError.require { g_bus_get_sync(G_BUS_TYPE_SESSION, cancellable.pointer, $0) })
  }

  /// Whether the portal has lent this file alone. Beside such a file it allows only temporary files, and no folder.
  package static func lendsAlone(_ path: FilePath) throws -> Bool {
    let mountPoint = Machine.runtimeDirectory.appending("doc")
    guard FileSystem.exists(mountPoint) else { return false }
    return try FileSystem.realPath(of: path.parent).parent == FileSystem.realPath(of: mountPoint)
  }

  /// Exchanges the key that came in a drop or a paste for paths that this process can read.
  package func retrieveFiles(key: String) throws -> [FilePath] {
    try call("FileTransfer", "RetrieveFiles", [Variant(key), Variant(options: [:])], reply: "(as)")
      .child(0).children.map { FilePath($0.text) }
  }

  /// Returns the key for which any application can get these files, until the transfer is stopped.
  package func startTransfer(of paths: [FilePath]) throws -> String {
    // Some receivers retrieve the files while the pointer hovers, and again at the drop.
    let options = Variant(options: ["autostop": false, "writable": true])
    let key = try call("FileTransfer", "StartTransfer", [options], reply: "(s)").child(0).text
    for start in stride(from: 0, to: paths.count, by: Self.filesPerCall) {
      let batch = Array(paths[start...].prefix(Self.filesPerCall))
      let arguments = [Variant(key), Variant(handleCount: batch.count), Variant(options: [:])]
      try call("FileTransfer", "AddFiles", arguments, files: batch, reply: "()")
    }
    return key
  }

  package func stopTransfer(key: String) throws {
    try call("FileTransfer", "StopTransfer", [Variant(key)], reply: "()")
  }

  /// Returns the path at which one sandboxed application can read and write a file.
  package func export(_ path: FilePath, to applicationID: String) throws -> FilePath {
    let reuseExisting: UInt32 = 1
    let arguments = [
      Variant(handleCount: 1), Variant(reuseExisting), Variant(applicationID),
      Variant(["read", "write"]),
    ]
    let ids = try call("Documents", "AddFull", arguments, files: [path], reply: "(asa{sv})")
    let mountPoint = try call("Documents", "GetMountPoint", [], reply: "(ay)").child(0).path
    let folder = ids.child(0).children.reduce(mountPoint) { $0.appending($1.text) }
    return folder.appending(path.name)
  }

  @discardableResult
  private func call(
    _ interface: String, _ method: String, _ arguments: [Variant], files: [FilePath] = [],
    reply: String
  ) throws -> Variant {
    let descriptors = Ref(taking: g_unix_fd_list_new())
    for path in files {
      // From a sandbox, the portal refuses to lend for writing a file that was opened for reading.
      let file = try File(naming: path)
      _ = try withExtendedLifetime(file) {
        try GLibError.check { g_unix_fd_list_append(descriptors.cast(), file.descriptor, $0) }
      }
    }
    let replyType = g_variant_type_new(reply)
    defer { g_variant_type_free(replyType) }
    let tuple = Variant(tuple: arguments)
    let answer = try withExtendedLifetime((tuple, descriptors)) {
      try GLibError.require {
        g_dbus_connection_call_with_unix_fd_list_sync(
          bus.opaque, Self.busName, "/org/freedesktop/portal/documents",
          "org.freedesktop.portal.\(interface)", method, tuple.pointer, replyType,
          SALON_DBUS_CALL_DEFAULT, Self.timeoutSeconds * 1000,
          files.isEmpty ? nil : descriptors.cast(), nil, cancellable.pointer, $0)
      }
    }
    return Variant(taking: answer)
  }
}
