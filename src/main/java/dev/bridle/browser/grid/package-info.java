/** Browsers on a Selenium Grid: a session for each workspace, which outlives this process. */
@NullMarked
package dev.bridle.browser.grid;

import org.jspecify.annotations.NullMarked;
