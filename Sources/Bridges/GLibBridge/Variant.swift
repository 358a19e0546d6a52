import CGio
import Posix

/// Owns one reference to a `GVariant`, the form of D-Bus's values.
final class Variant {
  let pointer: OpaquePointer?

  /// Takes over a new or floating reference.
  init(taking pointer: OpaquePointer?) {
    self.pointer = g_variant_take_ref(pointer)
  }

  convenience init(_ text: String) {
    self.init(taking: g_variant_new_string(text))
  }

  convenience init(_ number: UInt32) {
    self.init(taking: g_variant_new_uint32(number))
  }

  convenience init(_ texts: [String]) {
    self.init(arrayOf: "s", texts.map { g_variant_new_string($0) })
  }

  /// A list of dictionaries of texts.
  convenience init(records: [[String: String]]) {
    let dictionaries = records.map {
      Variant(dictionary: $0.mapValues { g_variant_new_string($0) })
    }
    self.init(arrayOf: "a{sv}", dictionaries.map(\.pointer))
    withExtendedLifetime(dictionaries) {}
  }

  /// The indices of all the descriptors that go with a message.
  convenience init(handleCount: Int) {
    self.init(arrayOf: "h", (0..<Int32(handleCount)).map(g_variant_new_handle))
  }

  convenience init(options: [String: Bool]) {
    self.init(dictionary: options.mapValues { g_variant_new_boolean($0 ? 1 : 0) })
  }

  private convenience init(dictionary: [String: OpaquePointer?]) {
    let entries = dictionary.map { name, value in
      g_variant_new_dict_entry(g_variant_new_string(name), g_variant_new_variant(value))
    }
    self.init(arrayOf: "{sv}", entries)
  }

  convenience init(tuple members: [Variant]) {
    let tuple = withExtendedLifetime(members) {
      g_variant_new_tuple(members.map(\.pointer), gsize(members.count))
    }
    self.init(taking: tuple)
  }

  private convenience init(arrayOf elementType: String, _ elements: [OpaquePointer?]) {
    let type = g_variant_type_new(elementType)
    defer { g_variant_type_free(type) }
    self.init(taking: g_variant_new_array(type, elements, gsize(elements.count)))
  }

  deinit {
    g_variant_unref(pointer)
  }

  var children: [Variant] { (0..<Int(g_variant_n_children(pointer))).map(child) }

  var text: String { String(cString: g_variant_get_string(pointer, nil)) }

  var number: UInt32 { g_variant_get_uint32(pointer) }

  /// The value of a byte string.
  var path: FilePath { FilePath(cString: g_variant_get_bytestring(pointer)) }

  func child(_ index: Int) -> Variant {
    Variant(taking: g_variant_get_child_value(pointer, gsize(index)))
  }
}
