import CGio
import Localization
import Texts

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

  package static var thisMonth: String {
    format(taking: g_date_time_new_now_local(), as: tr("%B %Y"))?.capitalizingFirstLetter ?? ""
  }

  package static func timeOfDay() -> String {
    format(taking: g_date_time_new_now_local(), as: "%H:%M") ?? ""
  }

  package static func day(daysAgo: Int) -> String {
    day(seconds: Int64(g_get_real_time() / 1_000_000 - daysAgo * 86_400)) ?? ""
  }

  /// The local date as `2024-05-17`, from seconds since 1970.
  package static func day(seconds: Int64) -> String? {
    format(taking: g_date_time_new_from_unix_local(gint64(seconds)), as: "%F")
  }

  /// A year, month, day, hour, minute and second, which are not converted. It may stop after any of the first three.
  package static func date(fields: [Int]) -> String? {
    let whole = (fields + [1, 1, 1, 0, 0, 0].dropFirst(fields.count)).map(Int32.init(clamping:))
    let date = g_date_time_new_utc(whole[0], whole[1], whole[2], whole[3], whole[4], 0)
    let pattern = [1: "%Y", 2: tr("%B %Y"), 3: tr("%-d %B %Y")][fields.count]
    guard let pattern else { return format(taking: date) }
    return format(taking: date, as: pattern)
  }

  /// "0:07" or "1:02:03". What lasts at all lasts a second.
  package static func duration(milliseconds: Int) -> String {
    let seconds = max(milliseconds / 1000 + (milliseconds % 1000 >= 500 ? 1 : 0), 1)
    let parts =
      seconds < 3600
      ? [seconds / 60, seconds % 60] : [seconds / 3600, seconds / 60 % 60, seconds % 60]
    return parts.enumerated().map { ($0 > 0 && $1 < 10 ? "0" : "") + String($1) }.joined(
      separator: ":")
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
