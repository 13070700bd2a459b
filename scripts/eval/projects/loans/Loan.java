import java.time.LocalDate;
import java.time.temporal.ChronoUnit;

record Loan(String title, LocalDate due) {
    long fineInCents(LocalDate today) {
        long late = ChronoUnit.DAYS.between(due, today);
        return Math.max(0, late) * 20;
    }
}
