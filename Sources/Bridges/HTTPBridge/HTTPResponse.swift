import CGio
import CSoup
import GLibBridge
import Texts

/// A server's answer, whose body is still to be read.
package final class HTTPResponse {
  package let body: ByteStream
  private let message: Ref

  init(_ message: Ref, body: ByteStream) {
    self.message = message
    self.body = body
  }

  package var status: Int { Int(soup_message_get_status(message.opaque).rawValue) }

  /// The standard phrase for the status, not the server's own. Empty if there is none.
  package var phrase: String {
    // libsoup 3.2 has no phrase for 429, and gives every such code the same stand-in.
    if status == 429 { return "Too Many Requests" }
    let phrase = String(cString: soup_status_get_phrase(guint(status)))
    return phrase == String(cString: soup_status_get_phrase(999)) ? "" : phrase
  }

  package var location: String? { header("Location") }

  /// Where in the whole file `body` starts.
  package var firstByte: Int {
    var (start, end): (goffset, goffset) = (0, 0)
    let isPart =
      status == 206 && soup_message_headers_get_content_range(headers, &start, &end, nil) != 0
    return isPart ? Int(start) : 0
  }

  /// The length of `body`. Nil if none is stated, or if it is that of the compressed form.
  package var contentLength: Int? {
    let length = Int(soup_message_headers_get_content_length(headers))
    return length > 0 && header("Content-Encoding") == nil ? length : nil
  }

  /// The file name that `Content-Disposition` gives.
  package var fileName: String? {
    var parameters: OpaquePointer?
    guard soup_message_headers_get_content_disposition(headers, nil, &parameters) != 0 else {
      return nil
    }
    return Self.value(of: "filename", taking: parameters)
  }

  /// The encoding that `Content-Type` gives.
  package var charset: String? {
    var parameters: OpaquePointer?
    guard soup_message_headers_get_content_type(headers, &parameters) != nil else { return nil }
    return Self.value(of: "charset", taking: parameters)
  }

  /// The wait that `Retry-After` asks for, as a number of seconds or as a date.
  package var retryAfterSeconds: Int? {
    guard let text = header("Retry-After")?.trimmed else { return nil }
    if let seconds = Int(text) { return max(seconds, 0) }
    guard let date = soup_date_time_new_from_http_string(text) else { return nil }
    defer { g_date_time_unref(date) }
    return max(Int(g_date_time_to_unix(date) - g_get_real_time() / 1_000_000), 0)
  }

  private var headers: OpaquePointer? { soup_message_get_response_headers(message.opaque) }

  private func header(_ name: String) -> String? {
    soup_message_headers_get_one(headers, name).map { String(cString: $0) }
  }

  private static func value(of name: String, taking table: OpaquePointer?) -> String? {
    guard let table else { return nil }
    defer { g_hash_table_destroy(table) }
    return g_hash_table_lookup(table, name).map {
      String(cString: $0.assumingMemoryBound(to: CChar.self))
    }
  }
}
