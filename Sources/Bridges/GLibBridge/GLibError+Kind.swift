import CGio

extension GLibError {
  /// The failures of files and connections that callers tell apart.
  package enum Kind {
    case notFound, permissionDenied, nameTooLong, notMounted, notSupported
    case hostNotFound, badCertificate, connectionRefused, connectionBroke, timedOut, proxyFailed
  }

  /// Nil for any other failure.
  package var kind: Kind? {
    if domain == g_resolver_error_quark() { return .hostNotFound }
    if domain == g_tls_error_quark() {
      return code == G_TLS_ERROR_BAD_CERTIFICATE.rawValue ? .badCertificate : nil
    }
    let kinds: [(code: GIOErrorEnum, kind: Kind)] = [
      (G_IO_ERROR_NOT_FOUND, .notFound),
      (G_IO_ERROR_NOT_DIRECTORY, .notFound),
      (G_IO_ERROR_PERMISSION_DENIED, .permissionDenied),
      (G_IO_ERROR_FILENAME_TOO_LONG, .nameTooLong),
      (G_IO_ERROR_NOT_MOUNTED, .notMounted),
      (G_IO_ERROR_NOT_SUPPORTED, .notSupported),
      (G_IO_ERROR_CONNECTION_REFUSED, .connectionRefused),
      (G_IO_ERROR_PARTIAL_INPUT, .connectionBroke),
      (SALON_IO_ERROR_BROKEN_PIPE, .connectionBroke),
      (G_IO_ERROR_TIMED_OUT, .timedOut), (G_IO_ERROR_PROXY_FAILED, .proxyFailed),
      (G_IO_ERROR_PROXY_AUTH_FAILED, .proxyFailed), (G_IO_ERROR_PROXY_NEED_AUTH, .proxyFailed),
      (G_IO_ERROR_PROXY_NOT_ALLOWED, .proxyFailed),
    ]
    return kinds.first { isIO($0.code) }?.kind
  }
}
