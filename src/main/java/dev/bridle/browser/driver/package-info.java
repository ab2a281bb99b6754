/** What every driver needs, whatever its protocol: matching answers, and ending doomed waits. */
@Internal
@NullMarked
package dev.bridle.browser.driver;

import dev.bridle.base.Internal;
import org.jspecify.annotations.NullMarked;
