const YEAR_SECONDS = 365 * 86_400

/** A cookie, as the server needs these to render the first page right. */
export function remember(name: 'project' | 'theme' | 'locale', value: string): void {
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs HTTPS
  document.cookie = `${name}=${value}; path=/; max-age=${YEAR_SECONDS}; samesite=lax`
}
