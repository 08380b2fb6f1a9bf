//! The address under which a proxy shows the server.

use std::fmt;
use std::str::FromStr;

use axum::http::Uri;

/// An `http` or `https` URL, perhaps with a path.
#[derive(Clone, Debug)]
pub struct PublicUrl {
    host: String,
    origin: String,
    path: String,
}

impl PublicUrl {
    pub(super) fn host(&self) -> &str {
        &self.host
    }

    /// As a browser writes it in `Origin`.
    pub(super) fn origin(&self) -> &str {
        &self.origin
    }
}

impl FromStr for PublicUrl {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const EXPECTED: &str = "expected a URL such as https://chess.example.org, with no query or user name";
        let uri: Uri = text.trim().parse().map_err(|_| EXPECTED)?;
        let (scheme, usual_port) = match uri.scheme_str() {
            Some("http") => ("http", 80),
            Some("https") => ("https", 443),
            _ => return Err(EXPECTED),
        };
        let host = uri.host().unwrap_or_default().to_ascii_lowercase();
        let port = uri.port_u16().map(|port| format!(":{port}")).unwrap_or_default();
        let is_plain = uri
            .authority()
            .is_some_and(|given| given.as_str().eq_ignore_ascii_case(&format!("{host}{port}")));
        if host.is_empty() || !is_plain || text.contains(['?', '#']) {
            return Err(EXPECTED);
        }
        let origin =
            format!("{scheme}://{host}{}", if uri.port_u16() == Some(usual_port) { "" } else { &port });
        Ok(Self { host, origin, path: uri.path().trim_end_matches('/').into() })
    }
}

impl fmt::Display for PublicUrl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}/", self.origin, self.path)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_url_is_spelled_as_browsers_spell_it() {
        let read = |text: &str| text.parse::<PublicUrl>().map(|url| url.to_string()).ok();
        assert_eq!(read("HTTPS://Chess.Example.org:443").as_deref(), Some("https://chess.example.org/"));
        assert_eq!(read("http://example.org:8080/chess/").as_deref(), Some("http://example.org:8080/chess/"));
        for bad in [
            "example.org",
            "ftp://example.org",
            "https://",
            "https://a@b.org",
            "http://a.org/?x",
            "http://a.org:x",
        ] {
            assert_eq!(read(bad), None, "{bad}");
        }
    }
}
