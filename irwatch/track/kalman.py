"""A constant-velocity Kalman filter for a point in the picture."""

from dataclasses import dataclass


@dataclass
class Motion:
    """Position and velocity, in pixels and seconds.

    Both axes have the same noise, so they share one 2x2 covariance P. Over a step dt, with white
    acceleration of density q,

        F = [1 dt; 0 1]    P <- F P F' + q [dt^3/3 dt^2/2; dt^2/2 dt]
    """

    x: float
    y: float
    vx: float
    vy: float
    position_variance: float
    covariance: float
    velocity_variance: float

    def predict(self, dt: float, q: float) -> None:
        self.x += self.vx * dt
        self.y += self.vy * dt
        self.position_variance += (
            dt * (2 * self.covariance + dt * self.velocity_variance) + q * dt**3 / 3
        )
        self.covariance += dt * self.velocity_variance + q * dt**2 / 2
        self.velocity_variance += q * dt

    def measure(self, x: float, y: float, variance: float) -> None:
        total = self.position_variance + variance
        position_gain, velocity_gain = self.position_variance / total, self.covariance / total
        dx, dy = x - self.x, y - self.y
        self.x += position_gain * dx
        self.y += position_gain * dy
        self.vx += velocity_gain * dx
        self.vy += velocity_gain * dy
        self.velocity_variance -= velocity_gain * self.covariance
        self.covariance *= 1 - position_gain
        self.position_variance *= 1 - position_gain
