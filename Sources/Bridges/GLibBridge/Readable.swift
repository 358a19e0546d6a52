import CGio
import Localization

/// Sizes and dates as the user's locale writes them.
package enum Readable {
  package static func size(bytes: Int) -> String {
    String(taking: g_format_size(guint64(bytes))) ?? ""
  }

  /// The local date and time, from seconds since 1970.
  package static func date(seconds: Int64) -> String? {
    format(taking: g_date_time_new_from_unix_local(gint64(seconds)))
  }

  /// Today's date as `2024-05-17`, for the name of a file.
  package static var today: String { day(daysAgo: 0) }

  package static func day(daysAgo: Int) -> String {
    let time = g_get_real_time() / 1_000_000 - daysAgo * 86_400
    return format(taking: g_date_time_new_from_unix_local(time), as: "%F") ?? ""
  }

  /// The date and time of an ISO 8601 text with no zone, which is not converted.
  package static func date(local text: String) -> String? {
    format(taking: g_date_time_new_from_iso8601(text + "Z", nil))
  }

  private static func format(
    taking date: OpaquePointer?, as pattern: String = tr("%-d %B %Y, %H:%M")
  )
    -> String?
  {
    guard let date else { return nil }
    defer { g_date_time_unref(date) }
    return String(taking: g_date_time_format(date, pattern))
  }
}
