import Glibc
import Localization

/// A failed system call.
package struct SystemError: Error, Codable, Equatable, Sendable {
  /// The raw values are stored with failed imports.
  package enum Operation: String, Codable, Sendable {
    case open, create, read, write, lock, remove, find, protect, replace, watch, start, configure
  }

  package let operation: Operation
  /// The path or the name of what the call was about.
  package let subject: String
  /// The value of `errno`.
  package let code: Int32

  package init(_ operation: Operation, _ subject: some CustomStringConvertible, code: Int32) {
    self.operation = operation
    self.subject = subject.description
    self.code = code
  }

  package var isDiskFull: Bool { code == ENOSPC || code == EDQUOT }

  /// The system's own words for an `errno`, in the user's language.
  package static func reason(for code: Int32) -> String { String(cString: strerror(code)) }

  /// Makes a call again while it is interrupted, and throws if it returns -1.
  @discardableResult
  package static func check<Value: BinaryInteger>(
    _ operation: Operation, _ subject: some CustomStringConvertible, _ call: () -> Value
  ) throws(SystemError) -> Value {
    while true {
      let result = call()
      if result != -1 { return result }
      let code = errno
      if code != EINTR { throw SystemError(operation, subject, code: code) }
    }
  }

  /// Like `check`, but returns false for the one failure that is expected.
  @discardableResult
  static func attempt(
    _ operation: Operation, _ subject: some CustomStringConvertible, tolerating code: Int32,
    _ call: () -> Int32
  ) throws -> Bool {
    let status = try check(operation, subject) {
      let result = call()
      return result == -1 && errno == code ? 1 : result
    }
    return status == 0
  }
}

extension SystemError: Explainable {
  /// The reason comes first, so that a long path cannot push it out of a short message.
  package var explanation: String {
    let reason = Self.reason(for: code)
    return switch operation {
    case .open: tr("\(reason): \(subject) cannot be opened.")
    case .create: tr("\(reason): \(subject) cannot be created.")
    case .read: tr("\(reason): \(subject) cannot be read.")
    case .write: tr("\(reason): \(subject) cannot be written.")
    case .lock: tr("\(reason): \(subject) cannot be locked.")
    case .remove: tr("\(reason): \(subject) cannot be removed.")
    case .find: tr("\(reason): \(subject) cannot be found.")
    case .protect: tr("\(reason): the permissions of \(subject) cannot be set.")
    case .replace: tr("\(reason): \(subject) cannot be replaced.")
    case .watch: tr("\(reason): \(subject) cannot be watched.")
    case .start: tr("\(reason): \(subject) cannot be started.")
    case .configure: tr("\(reason): \(subject) cannot be set up.")
    }
  }
}
