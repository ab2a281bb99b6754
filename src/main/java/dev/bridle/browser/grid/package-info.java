/** Browsers on a Selenium Grid: a session for each workspace, which outlives this process. */
@Internal
@NullMarked
package dev.bridle.browser.grid;

import dev.bridle.base.Internal;
import org.jspecify.annotations.NullMarked;
