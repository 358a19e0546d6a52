import CVips

/// One call of a libvips operation by name, which needs none of libvips' variadic functions.
final class VipsCall {
  private let operation: UnsafeMutableRawPointer

  private var object: UnsafeMutablePointer<GObject> {
    operation.assumingMemoryBound(to: GObject.self)
  }

  private var vipsObject: UnsafeMutablePointer<VipsObject> {
    operation.assumingMemoryBound(to: VipsObject.self)
  }

  convenience init(_ name: String, _ options: Image.Options) throws {
    try self.init(name, options.map { ($0, $1) })
  }

  /// Throws `unsupported` if this system's libvips was built without the operation.
  init(_ name: String, _ options: [(String, String)]) throws {
    guard let created = UnsafeMutableRawPointer(vips_operation_new(name)) else {
      throw CodecError.unsupported(message: CodecError.takeVipsMessage() ?? name)
    }
    operation = created
    for (option, text) in options
    where vips_object_set_argument_from_string(vipsObject, option, text) != 0 {
      throw CodecError.fromVips()
    }
  }

  deinit {
    vips_object_unref_outputs(vipsObject)
    g_object_unref(operation)
  }

  func has(_ option: String) -> Bool {
    let type = UnsafeMutableRawPointer(object.pointee.g_type_instance.g_class)
    return g_object_class_find_property(type?.assumingMemoryBound(to: GObjectClass.self), option)
      != nil
  }

  func set(_ name: String, to image: Image) {
    set(name, type: vips_image_get_type()) { g_value_set_object($0, image.pointer) }
  }

  /// The bytes are not copied.
  func set(_ name: String, to file: MappedFile) {
    set(name, type: vips_blob_get_type()) {
      vips_value_set_blob($0, nil, file.bytes.baseAddress, file.count)
    }
  }

  /// Runs the operation, and lends one of its outputs to `read`.
  func run<Value>(output: String, read: (UnsafeMutablePointer<GValue>) throws -> Value) throws
    -> Value
  {
    guard vips_object_build(vipsObject) == 0 else { throw CodecError.fromVips() }
    var value = GValue()
    g_object_get_property(object, output, &value)
    defer { g_value_unset(&value) }
    return try read(&value)
  }

  private func set(_ name: String, type: GType, fill: (UnsafeMutablePointer<GValue>) -> Void) {
    var value = GValue()
    g_value_init(&value, type)
    fill(&value)
    g_object_set_property(object, name, &value)
    g_value_unset(&value)
  }
}
