import CGio
import Posix
import Scheduling

/// A `GFile`: a file or folder, local or anywhere that GIO reaches. Links are followed, and every
/// call that can throw blocks.
package struct GioFile: Sendable {
  package enum Kind: Sendable {
    case file, folder
    /// A pipe, a device or a dangling link.
    case other
  }

  package struct Entry: Sendable {
    package let file: GioFile
    package let name: String
    package let kind: Kind
    package let byteCount: Int
    package let isHidden: Bool
    /// An ID that is equal for every path to one file. Nil where the file system cannot tell.
    package let identity: String?
  }

  private static let attributes: String =
    "standard::name,standard::type,standard::size,standard::is-hidden,id::file"

  private let object: Ref
  private let cancellable: Cancellable

  package init(path: FilePath, cancellation: Cancellation) {
    self.init(taking: path.withCString { g_file_new_for_path($0) }, Cancellable(cancellation))
  }

  package init(uri: String, cancellation: Cancellation) {
    self.init(taking: g_file_new_for_uri(uri), Cancellable(cancellation))
  }

  private init(taking file: OpaquePointer, _ cancellable: Cancellable) {
    object = Ref(taking: file)
    self.cancellable = cancellable
  }

  package var uri: String { String(taking: g_file_get_uri(object.opaque)) ?? "" }

  /// The path of a local file, or of one that GVfs shows as local. Nil for any other file.
  package var path: FilePath? {
    withExtendedLifetime(object) { g_file_peek_path(object.opaque).map { FilePath(cString: $0) } }
  }

  package func entry() throws -> Entry {
    let info = try GLibError.require {
      g_file_query_info(
        object.opaque, Self.attributes, SALON_FILE_FOLLOW_LINKS, cancellable.pointer, $0)
    }
    return entry(from: Ref(taking: info))
  }

  package func children() throws -> [Entry] {
    let listing = try GLibError.require {
      g_file_enumerate_children(
        object.opaque, Self.attributes, SALON_FILE_FOLLOW_LINKS, cancellable.pointer, $0)
    }
    defer { g_object_unref(listing) }
    var entries: [Entry] = []
    while let info = try GLibError.check({
      g_file_enumerator_next_file(listing, cancellable.pointer, $0)
    }) {
      let child = GioFile(taking: g_file_enumerator_get_child(listing, info), cancellable)
      entries.append(child.entry(from: Ref(taking: info)))
    }
    return entries
  }

  package func open() throws -> ByteStream {
    let stream = try GLibError.require { g_file_read(object.opaque, cancellable.pointer, $0) }
    return ByteStream(Ref(taking: stream), cancellable: cancellable)
  }

  private func entry(from info: Ref) -> Entry {
    let name = String(cString: g_file_info_get_name(info.opaque))
    let kind: Kind =
      switch g_file_info_get_file_type(info.opaque) {
      case G_FILE_TYPE_REGULAR: .file
      case G_FILE_TYPE_DIRECTORY: .folder
      default: .other
      }
    let isMarkedHidden = g_file_info_get_attribute_boolean(info.opaque, "standard::is-hidden") != 0
    return Entry(
      file: self, name: name, kind: kind, byteCount: info.integer("standard::size"),
      isHidden: isMarkedHidden || name.hasPrefix("."), identity: info.text("id::file"))
  }
}

/// The attributes of a `GFileInfo`.
extension Ref {
  func integer(_ attribute: String) -> Int {
    Int(clamping: g_file_info_get_attribute_uint64(opaque, attribute))
  }

  func text(_ attribute: String) -> String? {
    withExtendedLifetime(self) {
      g_file_info_get_attribute_string(opaque, attribute).map { String(cString: $0) }
    }
  }
}
