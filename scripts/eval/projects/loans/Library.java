import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;

class Library {
    private final List<Loan> loans = new ArrayList<>();

    void lend(String title, LocalDate today) {
        loans.add(new Loan(title, today.plusWeeks(4)));
    }

    boolean isOut(String title) {
        return loans.stream().anyMatch(loan -> loan.title().equals(title));
    }

    long fines(LocalDate today) {
        return loans.stream().mapToLong(loan -> loan.fineInCents(today)).sum();
    }
}
