import CGio
import DecoderProtocol
import GLibBridge
import GalleryStore
import Scheduling

/// A file or folder, local or anywhere that GIO reaches. Every call blocks.
final class Location {
  enum Kind {
    case file, folder
    /// A pipe, a device or a link to nothing.
    case other
  }

  struct Entry {
    let location: Location
    let name: String
    let kind: Kind
    let byteCount: Int
    let isHidden: Bool
    /// The same for every path to one file.
    let identity: String?
  }

  private static let attributes: String =
    "standard::name,standard::type,standard::size,standard::is-hidden,id::file"

  private let file: OpaquePointer?
  private let cancellation: Cancellation
  private let cancellable: Cancellable

  convenience init(uri: String, cancellation: Cancellation) {
    // By path where there is one, because GIO's own `file:` parser is stricter than ours.
    let local: OpaquePointer? = FileURI.path(of: uri)?.withCString { g_file_new_for_path($0) }
    self.init(file: local ?? g_file_new_for_uri(uri), cancellation: cancellation)
  }

  private init(file: OpaquePointer?, cancellation: Cancellation) {
    self.file = file
    self.cancellation = cancellation
    cancellable = Cancellable(cancellation)
  }

  deinit {
    g_object_unref(UnsafeMutableRawPointer(file))
  }

  var uri: String { String(taking: g_file_get_uri(file)) ?? "" }

  func entry() throws -> Entry {
    let info: OpaquePointer = try Self.worded {
      g_file_query_info(file, Self.attributes, SALON_FILE_FOLLOW_LINKS, cancellable.pointer, $0)
    }
    return Self.entry(taking: info, at: self)
  }

  func children() throws -> [Entry] {
    let listing: UnsafeMutablePointer<GFileEnumerator> = try Self.worded {
      g_file_enumerate_children(
        file, Self.attributes, SALON_FILE_FOLLOW_LINKS, cancellable.pointer, $0)
    }
    defer { g_object_unref(listing) }
    var entries: [Entry] = []
    while let info = try GLibError.check({
      g_file_enumerator_next_file(listing, cancellable.pointer, $0)
    }) {
      let child = Location(
        file: g_file_enumerator_get_child(listing, info), cancellation: cancellation)
      entries.append(Self.entry(taking: info, at: child))
    }
    return entries
  }

  func open() throws -> ByteStream {
    guard !LibraryLocation.isDatabase(named: FileURI.name(of: uri)) else {
      throw DecodeError.notAPicture
    }
    let stream: UnsafeMutablePointer<GFileInputStream> = try Self.worded {
      g_file_read(file, cancellable.pointer, $0)
    }
    return ByteStream(taking: stream, cancellation: cancellation)
  }

  private static func entry(taking info: OpaquePointer, at location: Location) -> Entry {
    defer { g_object_unref(UnsafeMutableRawPointer(info)) }
    let type: GFileType = g_file_info_get_file_type(info)
    let name = String(cString: g_file_info_get_name(info))
    return Entry(
      location: location, name: name,
      kind: type == G_FILE_TYPE_REGULAR ? .file : type == G_FILE_TYPE_DIRECTORY ? .folder : .other,
      byteCount: Int(clamping: g_file_info_get_attribute_uint64(info, "standard::size")),
      isHidden: name.hasPrefix(".")
        || g_file_info_get_attribute_boolean(info, "standard::is-hidden") != 0,
      identity: g_file_info_get_attribute_string(info, "id::file").map { String(cString: $0) })
  }

  /// GIO's messages repeat the path, which ours already name.
  private static func worded<Value>(_ call: (GLibError.Slot) -> Value?) throws -> Value {
    do {
      return try GLibError.require(call)
    } catch let error as GLibError {
      let reasons: [(GIOErrorEnum, SourceFileError)] = [
        (G_IO_ERROR_NOT_FOUND, .missing), (G_IO_ERROR_NOT_DIRECTORY, .missing),
        (G_IO_ERROR_PERMISSION_DENIED, .permissionDenied),
        (G_IO_ERROR_FILENAME_TOO_LONG, .nameTooLong), (G_IO_ERROR_NOT_MOUNTED, .notMounted),
        (G_IO_ERROR_NOT_SUPPORTED, .unsupportedLocation),
      ]
      throw reasons.first { error.isIO($0.0) }?.1
        ?? SourceFileError.other(message: error.description)
    }
  }
}
