import Glibc

/// A failed system call, worded for the user.
package struct SystemError: Error, CustomStringConvertible {
  package let code: Int32
  private let action: String

  /// `action` completes "cannot …".
  package init(_ action: String, code: Int32) {
    self.action = action
    self.code = code
  }

  package var isDiskFull: Bool { code == ENOSPC || code == EDQUOT }

  package var description: String {
    // A long path must not push a full disk out of a short message.
    isDiskFull
      ? tr("\(Self.reason(for: code)) (cannot \(action))")
      : tr("cannot \(action): \(Self.reason(for: code))")
  }

  package static func reason(for code: Int32) -> String {
    String(cString: strerror(code)).lowercasingFirstLetter
  }

  /// Like `check`, but returns false for the one failure that is expected.
  @discardableResult
  static func attempt(
    _ action: @autoclosure () -> String, tolerating code: Int32, _ call: () -> Int32
  ) throws -> Bool {
    try check(action()) {
      let result: Int32 = call()
      return result == -1 && errno == code ? 1 : result
    } == 0
  }

  /// Makes a call again while it is interrupted, and throws if it returns -1.
  @discardableResult
  package static func check<Value: BinaryInteger>(
    _ action: @autoclosure () -> String, _ call: () -> Value
  ) throws(SystemError) -> Value {
    while true {
      let result: Value = call()
      if result != -1 { return result }
      let code: Int32 = errno
      if code != EINTR { throw SystemError(action(), code: code) }
    }
  }
}
