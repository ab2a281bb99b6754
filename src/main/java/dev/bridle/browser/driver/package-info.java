/** What every driver needs, whatever its protocol: matching answers, and ending doomed waits. */
@NullMarked
package dev.bridle.browser.driver;

import org.jspecify.annotations.NullMarked;
