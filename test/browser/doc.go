// Package browser tests the status panel of the real binary: its pages in headless Chromium, and its guards over HTTP.
package browser
