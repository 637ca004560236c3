import { defineConfig } from '@playwright/test'
import { findChromium } from '@/testing/programs'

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

export default defineConfig({
  testDir: 'e2e',
  // One more than a small machine has cores, as a test spends part of its time waiting.
  workers: 3,
  timeout: 240_000,
  expect: { timeout: 20_000 },
  forbidOnly: Boolean(process.env.CI),
  retries: process.env.CI ? 1 : 0,
  reporter: 'list',
  use: {
    launchOptions: {
      executablePath: findChromium(),
      args: ['--disable-gpu', '--disable-quic', `--disable-features=${NEEDLESS_FEATURES}`],
    },
    screenshot: 'only-on-failure',
  },
})
