import { findChromium } from './programs'

// This list replaces Playwright's own, so it repeats those that matter here.
const NEEDLESS_FEATURES = [
  'HttpsUpgrades',
  'MediaRouter',
  'NetworkTimeServiceQuerying',
  'OptimizationHints',
  'PaintHolding',
  'PreconnectToSearch',
  'AimEnabled',
  // Even without a screen, each context would start processes for an address bar and a spare tab.
  'WebUIOmniboxPopup',
  'WebUIOmniboxAimPopup',
  'SpareRendererForSitePerProcess',
]

/** How tests and benchmarks start the browser. */
export const CHROMIUM = {
  executablePath: findChromium(),
  args: ['--disable-gpu', '--disable-quic', `--disable-features=${NEEDLESS_FEATURES}`],
}
