import CGio

extension Readable {
  /// "32.0 MiB": in powers of two, as limits are set.
  package static func limit(bytes: Int) -> String {
    String(taking: g_format_size_full(guint64(bytes), SALON_SIZE_IN_POWERS_OF_TWO)) ?? ""
  }
}
