import CVips

/// A libvips image: a recipe that is run only when its pixels are asked for.
final class Image {
  typealias Options = KeyValuePairs<String, String>

  let pointer: UnsafeMutablePointer<VipsImage>

  private init(taking pointer: UnsafeMutablePointer<VipsImage>?) throws {
    guard let pointer else { throw CodecError.fromVips() }
    self.pointer = pointer
  }

  deinit {
    g_object_unref(pointer)
  }

  static func startLibrary() throws {
    guard vips_init("salon-decoder") == 0 else { throw CodecError.fromVips() }
    // There is a process for every core, and no operation is ever repeated.
    vips_concurrency_set(1)
    vips_cache_set_max(0)
  }

  /// Reads a header. `bytes` must outlive the image and all that are made from it.
  static func load(_ loader: String, _ bytes: UnsafeRawBufferPointer, _ options: Options) throws
    -> Image
  {
    try output(of: loader, options) { operation in
      set("buffer", of: operation, type: vips_blob_get_type()) {
        vips_value_set_blob($0, nil, bytes.baseAddress, bytes.count)
      }
    }
  }

  /// Copies 8-bit pixels. `space` is one of libvips' names for an interpretation.
  convenience init(
    pixels: UnsafeRawPointer, width: Int, height: Int, bands: Int, space: String = "srgb"
  ) throws {
    try self.init(
      taking: vips_image_new_from_memory_copy(
        pixels, width * height * bands, Int32(width), Int32(height), Int32(bands), VIPS_FORMAT_UCHAR
      ))
    pointer.pointee.`Type` = VipsInterpretation(
      vips_enum_from_nick("salon", vips_interpretation_get_type(), space))
  }

  var width: Int { Int(vips_image_get_width(pointer)) }
  var height: Int { Int(vips_image_get_height(pointer)) }
  var bands: Int { Int(vips_image_get_bands(pointer)) }
  var hasAlpha: Bool { vips_image_hasalpha(pointer) != 0 }
  var bandFormat: VipsBandFormat { vips_image_get_format(pointer) }
  var interpretation: VipsInterpretation { vips_image_guess_interpretation(pointer) }
  var pageCount: Int { Int(vips_image_get_n_pages(pointer)) }
  var orientation: Orientation { Orientation(exif: Int(vips_image_get_orientation(pointer))) }

  func has(_ field: String) -> Bool { vips_image_get_typeof(pointer, field) != 0 }

  func text(_ field: String) -> String? {
    var value: UnsafePointer<CChar>?
    guard has(field), vips_image_get_string(pointer, field, &value) == 0 else { return nil }
    return value.map { String(cString: $0) }
  }

  func integers(_ field: String) -> [Int] {
    var values: UnsafeMutablePointer<Int32>?
    var count: Int32 = 0
    guard has(field), vips_image_get_array_int(pointer, field, &values, &count) == 0 else {
      return []
    }
    return UnsafeBufferPointer(start: values, count: Int(count)).map(Int.init)
  }

  func copyField(_ field: String, from other: Image) {
    var value = GValue()
    guard other.has(field), vips_image_get(other.pointer, field, &value) == 0 else { return }
    vips_image_set(pointer, field, &value)
    g_value_unset(&value)
  }

  func applying(_ name: String, _ options: Options = [:]) throws -> Image {
    try Self.output(of: name, options, connect: connectInput)
  }

  func cropped(across: Range<Int>, down: Range<Int>) throws -> Image {
    let area: Options = [
      "left": "\(across.lowerBound)", "top": "\(down.lowerBound)", "width": "\(across.count)",
      "height": "\(down.count)",
    ]
    return try Self.output(of: "extract_area", area) { operation in
      Self.set("input", of: operation, type: vips_image_get_type()) {
        g_value_set_object($0, pointer)
      }
    }
  }

  /// Attaches an ICC profile. If there is none, the H.273 code for Display P3 stands for one.
  func setProfile(_ profile: UnsafeRawBufferPointer, orPrimaries primaries: Int?) throws {
    if !profile.isEmpty {
      vips_image_set_blob_copy(pointer, Self.profileField, profile.baseAddress, profile.count)
    } else if primaries == 12 {
      try Self.run("profile_load", ["name": "p3"], result: "profile") {
        vips_image_set(pointer, Self.profileField, UnsafeMutablePointer(mutating: $0))
      }
    }
  }

  /// Runs the recipe, and keeps the result.
  func rendered() throws -> Image {
    try Image(taking: vips_image_copy_memory(pointer))
  }

  /// Runs the recipe, unless the pixels are in memory already.
  func withPixels<Value>(_ body: (UnsafeRawBufferPointer) -> Value) throws -> Value {
    guard let start = vips_image_get_data(pointer) else { throw CodecError.fromVips() }
    return withExtendedLifetime(self) {
      body(
        UnsafeRawBufferPointer(
          start: start, count: width * height * bands * Int(vips_format_sizeof(bandFormat))))
    }
  }

  func encoded(by saver: String, _ options: Options) throws -> [UInt8] {
    try Self.run(saver, options, connect: connectInput, result: "buffer") { value in
      var length = 0
      let start: UnsafeMutableRawPointer? = vips_value_get_blob(value, &length)
      return Array(UnsafeRawBufferPointer(start: start, count: length))
    }
  }

  // MARK: Operations by name, which need none of libvips' variadic functions

  private typealias Operation = UnsafeMutablePointer<GObject>

  private func connectInput(to operation: Operation) {
    Self.set("in", of: operation, type: vips_image_get_type()) { g_value_set_object($0, pointer) }
  }

  private static func set(
    _ name: String, of operation: Operation, type: GType,
    fill: (UnsafeMutablePointer<GValue>) -> Void
  ) {
    var value = GValue()
    g_value_init(&value, type)
    fill(&value)
    g_object_set_property(operation, name, &value)
    g_value_unset(&value)
  }

  private static func output(of name: String, _ options: Options, connect: (Operation) -> Void)
    throws -> Image
  {
    try run(name, options, connect: connect, result: "out") {
      try Image(taking: g_value_dup_object($0)?.assumingMemoryBound(to: VipsImage.self))
    }
  }

  private static func run<Value>(
    _ name: String, _ options: Options, connect: (Operation) -> Void = { _ in }, result: String,
    read: (UnsafePointer<GValue>) throws -> Value
  ) throws -> Value {
    guard let raw = UnsafeMutableRawPointer(vips_operation_new(name)) else {
      throw CodecError.fromVips()
    }
    let operation: Operation = raw.assumingMemoryBound(to: GObject.self)
    let object: UnsafeMutablePointer<VipsObject> = raw.assumingMemoryBound(to: VipsObject.self)
    defer {
      vips_object_unref_outputs(object)
      g_object_unref(raw)
    }
    connect(operation)
    for (option, text) in options
    where vips_object_set_argument_from_string(object, option, text) != 0 {
      throw CodecError.fromVips()
    }
    guard vips_object_build(object) == 0 else { throw CodecError.fromVips() }
    var value = GValue()
    g_object_get_property(operation, result, &value)
    defer { g_value_unset(&value) }
    return try read(&value)
  }
}
